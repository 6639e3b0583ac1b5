import type { Recruitment } from "@/lib/definitions/study/schema/recruitment";
import type { LinkParameters } from "./requests";

export const INVITATION_PARAMETER = "invite";

/** Who a link says its visitor is. */
export interface LinkIdentity {
  id: string | null;
  kept: LinkParameters;
}

/** Names match in any letter case. A service's placeholder that was never filled in counts as missing. */
export function linkParameter(parameters: LinkParameters, name: string | undefined): string | null {
  const value = Object.entries(parameters).find(([key]) => key.toLowerCase() === name?.toLowerCase())?.[1];
  const text = (value ?? "").replaceAll("\0", "").toWellFormed().trim();
  return text === "" || /^(\{\{.*\}\}|%.*%|\$\{.*\})$/.test(text) ? null : text.slice(0, 200);
}

export function identityInLink(recruitment: Recruitment, parameters: LinkParameters): LinkIdentity {
  const kept = [recruitment.idParameter ?? [], recruitment.keepParameters].flat().flatMap((name) => {
    const value = linkParameter(parameters, name);
    return value === null ? [] : [[name, value]];
  });
  return { id: linkParameter(parameters, recruitment.idParameter), kept: Object.fromEntries(kept) };
}

export function returnUrl(
  template: string | undefined,
  { id, kept }: LinkIdentity,
  code: string | null,
): string | null {
  const values = new Map([...Object.entries(kept), ["id", id ?? ""], ["code", code ?? ""]]);
  return (
    template?.replace(/\{\{\s*([\w.-]+)\s*\}\}/g, (_, name: string) =>
      encodeURIComponent(values.get(name) ?? ""),
    ) ?? null
  );
}

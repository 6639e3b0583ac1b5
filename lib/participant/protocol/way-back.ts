import type { Recruitment } from "@/lib/definitions/study/schema/recruitment";
import { type LinkIdentity, returnUrl } from "./link";

/** Where a Prolific participant returns a submission that they did not finish. */
export const PROLIFIC_SUBMISSIONS = "https://app.prolific.com/submissions";

/** The recruiting service's own page. Opening it reports no outcome and grants no credit. */
export function servicePage({ idParameter, returnUrls }: Recruitment): string | null {
  if (idParameter?.toUpperCase() === "PROLIFIC_PID") return PROLIFIC_SUBMISSIONS;
  const sonaSite = /^(https?:\/\/[^?#]+\/)webstudy_credit\.aspx\?/i.exec(returnUrls.completed ?? "");
  return sonaSite?.[1] ?? null;
}

/** Where to send someone whose part is over. Only those who completed get the URL that pays or credits them. */
export function wayBack(
  recruitment: Recruitment,
  ending: keyof Recruitment["returnUrls"],
  identity: LinkIdentity,
  code: string | null = null,
): string | null {
  const { returnUrls } = recruitment;
  const template = returnUrls[ending] ?? (ending === "completed" ? undefined : returnUrls.incomplete);
  return returnUrl(template, identity, code) ?? servicePage(recruitment);
}

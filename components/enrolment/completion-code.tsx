import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { t } from "@/lib/definitions/texts/texts";

/** `session` is given where the study has several. */
export function CompletionCode({ code, session }: { code: string; session?: number }): ReactNode {
  const ofSession = session === undefined ? undefined : t("session.code", { number: session });
  return (
    <div className="flex items-center justify-between gap-4 rounded-lg border px-4 py-3">
      <div>
        <p className="text-muted text-xs">{ofSession ?? t("ended.yourCode")}</p>
        <output
          aria-label={ofSession ?? t("ended.code")}
          translate="no"
          className="font-mono font-semibold text-xl tracking-wide"
        >
          {code}
        </output>
      </div>
      <CopyButton text={code} variant="secondary" size="md" />
    </div>
  );
}

/** Kept in view, for someone who did not note them at the time. */
export function EarlierCodes({ codes }: { codes: string[] }): ReactNode {
  if (codes.length === 0) return null;
  return (
    <ul className="text-muted text-xs">
      {[...codes.entries()].map(([index, code]) => (
        <li key={index}>
          {t("session.code", { number: index + 1 })}: <code translate="no">{code}</code>
        </li>
      ))}
    </ul>
  );
}

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Markdown } from "@/components/ui/markdown";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { t } from "@/lib/definitions/texts/texts";
import type { StageOf } from "@/lib/participant/protocol/session-view";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { ReturnLink } from "./return-link";
import { SessionSheet } from "./session-sheet";

export function Ended({ session, stage }: { session: Session; stage: StageOf<"ended"> }): ReactNode {
  const { mode, participant } = session.state.getState().view;
  const again = useAction(async () => {
    await session.api.send("/api/session", { method: "DELETE" });
    location.reload();
  });

  return (
    <SessionSheet session={session} heading={t(`ended.${stage.outcome}`)}>
      <p>{t(`ended.${stage.outcome}Help`)}</p>
      {stage.completionCode && (
        <div className="flex items-center justify-between gap-4 rounded-lg border px-4 py-3">
          <div>
            <p className="text-muted text-xs">{t("ended.yourCode")}</p>
            <output
              aria-label={t("ended.code")}
              translate="no"
              className="font-mono font-semibold text-xl tracking-wide"
            >
              {stage.completionCode}
            </output>
          </div>
          <CopyButton text={stage.completionCode} variant="secondary" size="md" />
        </div>
      )}
      {stage.debrief && <Markdown>{stage.debrief}</Markdown>}
      {again.error && <Notice tone="danger">{again.error}</Notice>}
      <div className="flex flex-wrap gap-2 empty:hidden">
        <ReturnLink url={stage.returnUrl} />
        {mode === "pilot" && (
          <Button size="lg" disabled={again.busy} onClick={again.run}>
            Pilot again
          </Button>
        )}
      </div>
      <p className="text-muted text-xs">
        {t("ended.reference")} <code translate="no">{participant}</code>
      </p>
    </SessionSheet>
  );
}

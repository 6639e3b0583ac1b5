import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Markdown } from "@/components/ui/markdown";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import type { StageOf } from "@/lib/participant/protocol/session-view";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { ReturnLink } from "./return-link";
import { SessionSheet } from "./session-sheet";

const WORDS: Record<StageOf<"ended">["outcome"], [heading: string, text: string]> = {
  completed: ["Thank you for taking part", "All your work is stored."],
  screened_out: [
    "This study is not a match",
    "From your answers, you cannot take part this time. Thank you for your interest.",
  ],
  full: [
    "The study is full",
    "The last place was taken while you were answering. Thank you for your interest.",
  ],
  dropped_out: [
    "Your session has ended",
    "It expired after a long break, or the researcher ended it. If you would like to continue, send the researcher the reference below. Once they let you back in, reload this page.",
  ],
  withdrawn: [
    "You have withdrawn",
    "To have what was recorded erased, give the researcher the reference below.",
  ],
};

export function Ended({ session, stage }: { session: Session; stage: StageOf<"ended"> }): ReactNode {
  const { mode, participant } = session.state.getState().view;
  const [heading, text] = WORDS[stage.outcome];
  const again = useAction(async () => {
    await session.api.send("/api/session", { method: "DELETE" });
    location.reload();
  });

  return (
    <SessionSheet session={session} heading={heading}>
      <p>{text}</p>
      {stage.completionCode && (
        <div className="flex items-center justify-between gap-4 rounded-lg border px-4 py-3">
          <div>
            <p className="text-muted text-xs">Your completion code</p>
            <output
              aria-label="Completion code"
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
        If you write to the researcher, your reference is <code translate="no">{participant}</code>.
      </p>
    </SessionSheet>
  );
}

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { type RunResult, raised } from "@/lib/base/python/run-result";
import { OutputText } from "./output-text";

export type HandIn = { action: "skip" } | { action: "submit"; result: RunResult; editedSince: boolean };

/** Why the run before a submission says nothing about the code. */
function doubtAbout(handIn: HandIn): string | null {
  if (handIn.action === "skip") return null;
  if (handIn.editedSince) return "You changed your code while it ran. Those changes have not been run.";
  const finished = handIn.result.outcome !== "stopped" && handIn.result.outcome !== "crashed";
  return finished ? null : "Your code did not run to its end, so it may still have errors.";
}

interface HandInDialogProps {
  handIn: HandIn;
  onConfirm(): Promise<void>;
  onClose(): void;
}

export function HandInDialog({ handIn, onConfirm, onClose }: HandInDialogProps): ReactNode {
  const confirm = useAction(onConfirm);
  const failed = handIn.action === "submit" && raised(handIn.result) ? handIn.result : null;
  const doubt = doubtAbout(handIn);
  const verb = handIn.action === "skip" ? "Skip" : "Submit";
  return (
    <Dialog
      title={failed ? "Your code ended in an error" : `${verb} this task?`}
      wide={failed !== null}
      onClose={() => confirm.busy || onClose()}
      actions={
        <>
          <Button disabled={confirm.busy} onClick={onClose}>
            Go back
          </Button>
          <Button variant="primary" disabled={confirm.busy} onClick={confirm.run}>
            {failed ? "Submit anyway" : `${verb} task`}
          </Button>
        </>
      }
    >
      {failed && (
        <div tabIndex={0} className="flex max-h-60 flex-col-reverse overflow-y-auto rounded-md bg-sunken p-3">
          <OutputText output={failed.output.slice(-1)} />
        </div>
      )}
      {doubt && <Notice tone="warning">{doubt}</Notice>}
      <p>Your code is handed in as it stands, and you cannot come back to this task.</p>
      {confirm.error && <Notice tone="danger">{confirm.error} Your code is safe. Please try again.</Notice>}
    </Dialog>
  );
}

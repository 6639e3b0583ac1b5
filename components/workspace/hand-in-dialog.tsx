import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { type RunResult, raised } from "@/lib/base/python/run-result";
import { t } from "@/lib/definitions/texts/texts";
import { OutputText } from "./output-text";

/** A project with no file to run has no result. */
export type HandIn =
  { action: "skip" } | { action: "submit"; result: RunResult | null; editedSince: boolean };

/** Why the run before a submission says nothing about the code. */
function doubtAbout(handIn: HandIn): string | null {
  if (handIn.action === "skip" || !handIn.result) return null;
  if (handIn.editedSince) return t("submit.edited");
  const finished = handIn.result.outcome !== "stopped" && handIn.result.outcome !== "crashed";
  return finished ? null : t("submit.unfinished");
}

interface HandInDialogProps {
  handIn: HandIn;
  onConfirm(): Promise<void>;
  onClose(): void;
}

export function HandInDialog({ handIn, onConfirm, onClose }: HandInDialogProps): ReactNode {
  const confirm = useAction(onConfirm);
  const failed = handIn.action === "submit" && handIn.result && raised(handIn.result) ? handIn.result : null;
  const doubt = doubtAbout(handIn);
  return (
    <Dialog
      title={failed ? t("submit.error") : t(`${handIn.action}.heading`)}
      wide={failed !== null}
      onClose={() => confirm.busy || onClose()}
      actions={
        <>
          <Button disabled={confirm.busy} onClick={onClose}>
            {t("submit.cancel")}
          </Button>
          <Button variant="primary" disabled={confirm.busy} onClick={confirm.run}>
            {failed ? t("submit.anyway") : t(`${handIn.action}.confirm`)}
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
      <p>{t("submit.help")}</p>
      {confirm.error && (
        <Notice tone="danger">
          {confirm.error} {t("submit.failed")}
        </Notice>
      )}
    </Dialog>
  );
}

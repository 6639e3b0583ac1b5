import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { t } from "@/lib/definitions/texts/texts";
import type { CodeEditor } from "@/lib/participant/workspace/browser/track-editor";

interface ResetDialogProps {
  editor: CodeEditor;
  starter: string;
  onClose(): void;
}

export function ResetDialog({ editor, starter, onClose }: ResetDialogProps): ReactNode {
  const path = editor.path();
  function reset(): void {
    editor.replaceCode(starter, "reset");
    onClose();
  }
  return (
    <Dialog
      title={path ? t("reset.fileHeading", { path }) : t("reset.heading")}
      onClose={onClose}
      returnFocus={() => editor.instance.focus()}
      actions={
        <>
          <Button onClick={onClose}>{t("reset.cancel")}</Button>
          <Button variant="danger" onClick={reset}>
            {t("reset.confirm")}
          </Button>
        </>
      }
    >
      <p>{t(path ? "reset.fileHelp" : "reset.help")}</p>
    </Dialog>
  );
}

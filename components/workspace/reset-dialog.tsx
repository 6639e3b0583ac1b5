import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { CodeEditor } from "@/lib/participant/workspace/browser/track-editor";

interface ResetDialogProps {
  editor: CodeEditor;
  starter: string;
  onClose(): void;
}

export function ResetDialog({ editor, starter, onClose }: ResetDialogProps): ReactNode {
  function reset(): void {
    editor.replaceCode(starter, "reset");
    onClose();
  }
  return (
    <Dialog
      title="Reset the code?"
      onClose={onClose}
      returnFocus={() => editor.instance.focus()}
      actions={
        <>
          <Button onClick={onClose}>Keep my code</Button>
          <Button variant="danger" onClick={reset}>
            Reset code
          </Button>
        </>
      }
    >
      <p>
        The editor goes back to the task's starting code. To get your code back, press Ctrl+Z (⌘Z on a Mac).
      </p>
    </Dialog>
  );
}

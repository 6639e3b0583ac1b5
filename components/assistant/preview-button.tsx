"use client";

import { FileDiff } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Spinner } from "@/components/ui/spinner";
import type { Source } from "@/lib/participant/assistant/pane/pane";
import { useAssistantState, useController } from "./controller-context";
import { setback } from "./wording";

/** Goes in a wrapping row of buttons: what came of the preview takes a line of its own below them. */
export function PreviewButton({ source, sourceId }: Source): ReactNode {
  const previews = useController()?.actions.previews;
  const preview = useAssistantState(({ pane }) =>
    pane.preview?.sourceId === sourceId ? pane.preview : null,
  );
  const cause = useAssistantState(({ pane: { emptyPreview } }) =>
    emptyPreview?.sourceId === sourceId ? emptyPreview.cause : null,
  );
  const kept = useAssistantState(({ pane }) => pane.keptPreviews.some((one) => one.sourceId === sourceId));
  const ready = preview?.ready === true;
  const note =
    kept && !preview ? "Your edits are saved. Press Preview to see them." : cause && setback(cause);
  return (
    <>
      <Button
        size="sm"
        variant={ready ? "primary" : "secondary"}
        aria-disabled={preview !== null && !ready}
        onClick={() => previews?.open({ source, sourceId })}
      >
        {preview?.code === null && !ready ? <Spinner /> : <FileDiff />}
        {ready ? "Show preview" : "Preview"}
      </Button>
      {preview?.code === null && (
        <Button size="sm" variant="ghost" onClick={() => previews?.close("cancelled")}>
          Cancel
        </Button>
      )}
      {note && (
        <p role="status" className="order-last w-full text-muted text-xs">
          {note}
        </p>
      )}
    </>
  );
}

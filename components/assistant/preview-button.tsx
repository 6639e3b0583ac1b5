"use client";

import { FileDiff } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Spinner } from "@/components/ui/spinner";
import { t, whyNoAnswer } from "@/lib/definitions/texts/texts";
import type { Source } from "@/lib/participant/assistant/pane/pane";
import { useAssistantState, useController } from "./controller-context";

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
  const note = kept && !preview ? t("preview.editsKept") : cause && whyNoAnswer(cause);
  return (
    <>
      <Button
        size="sm"
        variant={ready ? "primary" : "secondary"}
        aria-disabled={preview !== null && !ready}
        onClick={() => previews?.open({ source, sourceId })}
      >
        {preview?.code === null && !ready ? <Spinner /> : <FileDiff />}
        {ready ? t("preview.show") : t("preview.heading")}
      </Button>
      {preview?.code === null && (
        <Button size="sm" variant="ghost" onClick={() => previews?.close("cancelled")}>
          {t("preview.cancel")}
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

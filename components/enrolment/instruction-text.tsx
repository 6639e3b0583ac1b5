import type { ReactNode } from "react";
import { Markdown } from "@/components/ui/markdown";
import { t } from "@/lib/definitions/texts/texts";
import type { StageOf } from "@/lib/participant/protocol/session-view";

export function InstructionText({ stage }: { stage: StageOf<"instructions" | "period"> }): ReactNode {
  return (
    <>
      <Markdown>{stage.instructions}</Markdown>
      {stage.conditionInstructions && (
        <section className="space-y-2 rounded-lg border border-accent/30 p-4">
          <h2 className="font-semibold">{t("instructions.condition")}</h2>
          <Markdown>{stage.conditionInstructions}</Markdown>
        </section>
      )}
    </>
  );
}

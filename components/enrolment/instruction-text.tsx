import type { ReactNode } from "react";
import { Markdown } from "@/components/ui/markdown";
import type { StageOf } from "@/lib/participant/protocol/session-view";

export function InstructionText({ stage }: { stage: StageOf<"instructions" | "period"> }): ReactNode {
  return (
    <>
      <Markdown>{stage.instructions}</Markdown>
      {stage.conditionInstructions && (
        <section className="space-y-2 rounded-lg border border-accent/30 p-4">
          <h2 className="font-semibold">In this period</h2>
          <Markdown>{stage.conditionInstructions}</Markdown>
        </section>
      )}
    </>
  );
}

import { Check, TriangleAlert } from "lucide-react";
import { memo, type ReactNode } from "react";
import { TOOL_NAMES } from "@/lib/definitions/study/schema/tool-names";
import { t } from "@/lib/definitions/texts/texts";
import type { TurnItem } from "@/lib/participant/assistant/pane/turns";

type Step = TurnItem & { kind: "step" };

function labelOf({ tool, outcome, path = "" }: Step): string {
  const known = TOOL_NAMES.find((name) => name === tool) ?? "invalid";
  if (outcome === "failed") return t(known === "test" ? "agent.step.testFailed" : "agent.step.runFailed");
  return t(`agent.step.${outcome === "ok" ? known : outcome}`, { path });
}

/** One tool call. It opens to show what the agent was told. */
export const StepRow = memo(function StepRow({ step }: { step: Step }): ReactNode {
  const Icon = step.outcome === "ok" ? Check : TriangleAlert;
  return (
    <details className="text-muted text-xs">
      <summary className="flex min-h-6 cursor-pointer list-none items-center gap-1.5 rounded hover:text-ink">
        <Icon aria-hidden className="size-3.5 shrink-0" />
        <span className="wrap-anywhere">{labelOf(step)}</span>
      </summary>
      <pre
        translate="no"
        tabIndex={0}
        className="mt-1 max-h-48 overflow-auto rounded-md bg-sunken p-2 font-mono text-ink"
      >
        {step.result}
      </pre>
    </details>
  );
});

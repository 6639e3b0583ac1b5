import { ArrowLeftRight } from "lucide-react";
import type { ReactNode } from "react";
import { Table } from "@/components/ui/table";
import { counted } from "@/lib/base/shared/counted";
import type { Condition } from "@/lib/definitions/study/schema/condition";
import type { Study } from "@/lib/definitions/study/schema/study";
import { conditionColour } from "@/lib/research/analysis/condition-colours";
import { conditionLabel } from "@/lib/research/console/shared/study-detail";

export function ConditionDot({ conditions, id }: { conditions: string[]; id: string }): ReactNode {
  return (
    <span
      aria-hidden
      className="inline-block size-2 shrink-0 rounded-full"
      style={{ background: conditionColour(conditions, id) }}
    />
  );
}

export function conditionSummary({ assistant }: Condition): string {
  if (!assistant) return "No assistant";
  const { suggestions, chat, preview, autocomplete, model } = assistant;
  const timer =
    suggestions && `${counted(suggestions.count, "suggestion")}, ${suggestions.cooldownSeconds} s cooldown`;
  const proactive = suggestions?.policy === "situation-aware" ? "situation-aware" : timer;
  const features = [
    chat.enabled && "chat",
    proactive,
    suggestions?.shadow && "shadow",
    preview && "preview",
    autocomplete && "autocomplete",
  ];
  return [model.name ?? "default model", ...features].filter(Boolean).join(" · ");
}

/** Arms by periods. */
export function DesignDiagram({ study }: { study: Study }): ReactNode {
  const conditions = Object.keys(study.conditions);
  const periods = study.periods.map(
    ({ minutes, tasksPerType, taskTypes = Object.keys(study.tasks.types) }, index) => ({
      number: index + 1,
      facts: `${minutes} min · ${counted(taskTypes.length * tasksPerType, "task")}`,
    }),
  );
  return (
    <Table aria-label="Arms by periods" className="normal-nums!">
      <thead>
        <tr>
          <th>Arm</th>
          {periods.map(({ number, facts }) => (
            <th key={number} style={{ width: `${70 / periods.length}%` }}>
              <span className="text-ink">Period {number}</span> · {facts}
            </th>
          ))}
          <th>Order</th>
        </tr>
      </thead>
      <tbody>
        {Object.entries(study.arms).map(([id, arm]) => (
          <tr key={id}>
            <th scope="row">{id}</th>
            {periods.map(({ number }) => {
              const name = arm.conditions[number - 1] ?? arm.conditions[0] ?? "";
              const colour = conditionColour(conditions, name);
              const condition = study.conditions[name];
              return (
                <td key={number}>
                  <div
                    className="rounded-md border-l-3 px-2.5 py-1.5"
                    style={{ borderColor: colour, background: `${colour}1a` }}
                  >
                    <p className="font-medium">{conditionLabel(study, name)}</p>
                    <p className="text-muted text-xs">{condition && conditionSummary(condition)}</p>
                  </div>
                </td>
              );
            })}
            <td className="whitespace-nowrap text-muted text-xs">
              {arm.order === "counterbalanced" && new Set(arm.conditions).size > 1 ? (
                <span className="flex items-center gap-1.5">
                  <ArrowLeftRight className="size-3.5" /> Counterbalanced
                </span>
              ) : (
                "As shown"
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

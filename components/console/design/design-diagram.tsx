import { ArrowLeftRight } from "lucide-react";
import type { ReactNode } from "react";
import { Table } from "@/components/ui/table";
import { counted } from "@/lib/base/shared/counted";
import { conditionsByPeriod } from "@/lib/definitions/study/design";
import type { Condition } from "@/lib/definitions/study/schema/condition";
import type { Period } from "@/lib/definitions/study/schema/period";
import type { Study } from "@/lib/definitions/study/schema/study";
import { conditionColour } from "@/lib/research/analysis/condition-colours";
import { conditionLabel } from "@/lib/research/console/shared/study-detail";
import { duration } from "@/lib/research/console/shared/wording";
import { tasksInPeriod } from "@/lib/research/console/tasks/task-use";

const MOST_PERIODS_IN_DETAIL = 5;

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
    suggestions?.randomise && "randomised",
    preview && "preview",
    autocomplete && "autocomplete",
  ];
  return [model.name ?? "default model", ...features].filter(Boolean).join(" · ");
}

function periodFacts(study: Study, period: Period): string {
  const { minutes, instructions, survey } = period;
  const facts =
    minutes === undefined
      ? [instructions.trim() && "reading", survey.length > 0 && counted(survey.length, "question")]
      : [`${minutes} min`, counted(tasksInPeriod(study, period), "task")];
  return facts.filter(Boolean).join(" · ");
}

function ConditionCard({ study, id, note }: { study: Study; id: string; note?: string }): ReactNode {
  const colour = conditionColour(Object.keys(study.conditions), id);
  const condition = study.conditions[id];
  const label = conditionLabel(study, id);
  const hasRoom = study.periods.length <= MOST_PERIODS_IN_DETAIL;
  const detail = note ?? (hasRoom && condition && conditionSummary(condition));
  return (
    <div
      className="rounded-md border-l-3 px-2.5 py-1.5"
      style={{ borderColor: colour, background: `${colour}1a` }}
    >
      <p className="font-medium">{label}</p>
      {detail && detail !== label && <p className="text-muted text-xs">{detail}</p>}
    </div>
  );
}

/** Arms by periods. */
export function DesignDiagram({ study }: { study: Study }): ReactNode {
  const periods = [...study.periods.entries()];
  const isWeighted = new Set(Object.values(study.arms).map(({ weight }) => weight)).size > 1;
  return (
    <Table aria-label="Arms by periods" className="normal-nums!">
      <thead>
        <tr>
          <th className="align-bottom">Arm</th>
          {periods.map(([index, period]) => (
            <th key={index} className="align-bottom" style={{ width: `${70 / periods.length}%` }}>
              {period.laterSession && (
                <span className="block text-accent">
                  {duration(period.laterSession.afterHours * 3_600_000)} later
                </span>
              )}
              <span className="block text-ink">
                Period {index + 1}
                {period.role !== "training" && ` · ${period.role}`}
              </span>
              {periodFacts(study, period)}
            </th>
          ))}
          <th className="align-bottom">Order</th>
        </tr>
      </thead>
      <tbody>
        {Object.entries(study.arms).map(([id, arm]) => (
          <tr key={id}>
            <th scope="row">
              {arm.label ?? id}
              {isWeighted && (
                <span className="block font-normal text-muted text-xs">Weight {arm.weight}</span>
              )}
            </th>
            {[...conditionsByPeriod(study, arm.conditions).entries()].map(([index, name]) => (
              <td key={index} className="space-y-1">
                {name === null ? (
                  <span className="text-muted text-xs">No tasks</span>
                ) : (
                  <ConditionCard study={study} id={name} />
                )}
                {Object.entries(study.periods[index]?.taskConditions ?? {}).map(([type, own]) => (
                  <ConditionCard key={type} study={study} id={own} note={`On ${type} tasks`} />
                ))}
              </td>
            ))}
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

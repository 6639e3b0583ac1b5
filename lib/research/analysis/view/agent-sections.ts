import { AGENT_COUNTS } from "../data/dataset";
import type { Report } from "../measures/report";
import { type Section, section, table } from "./blocks";
import { fixed, meanWithError, percent, whole } from "./format";
import { conditionSeries } from "./series";

const NAMES: Record<(typeof AGENT_COUNTS)[number], string> = {
  agent_turns: "Turns asked for",
  agent_proactive_turns: "Turns unasked",
  agent_steps: "Tool calls",
  agent_changes_accepted: "Changes accepted",
  agent_changes_rejected: "Changes rejected",
  agent_changes_rewritten: "Changes rewritten later",
  agent_conflicts: "Conflicts with the participant's edits",
  agent_interruptions: "Interruptions",
  agent_review_seconds: "Seconds reviewing",
  agent_wait_seconds: "Seconds waiting",
  agent_alongside_seconds: "Seconds working alongside",
};

export function agentSection({ agent: { conditions }, design }: Report): Section {
  const row = (name: string, cell: (use: (typeof conditions)[number]) => string): string[] => [
    name,
    ...conditions.map(cell),
  ];
  return section("agent", "Work with the agent", [
    conditions.length > 0 &&
      table({
        caption: "The agent's work, and the participant's part in it, per task.",
        header: ["Measure", ...conditions.map(({ condition }) => conditionSeries(design, condition).label)],
        rows: [
          row("Attempts", ({ n }) => whole(n)),
          ...AGENT_COUNTS.map((column) =>
            row(NAMES[column], ({ perTask }) => meanWithError(perTask[column])),
          ),
          row("Agent's share of the final code", ({ shareOfCode }) => percent(shareOfCode)),
          row("Agent's share of added code", ({ shareOfAdded }) => percent(shareOfAdded)),
        ],
        note: "Means ± clustered standard errors, over attempts that have ended. Shares are pooled. An interruption is Stop, or a message during a turn.",
      }),
  ]);
}

/** For studies with an agent or with prices. */
export function costSection({ cost: { conditions }, agent, design }: Report): Section {
  const hasPrices = conditions.some(({ cost }) => cost.mean !== null);
  return section("cost", "Cost", [
    (hasPrices || agent.conditions.length > 0) &&
      table({
        caption: "Use of the model, per task.",
        header: ["Condition", "Attempts", "Tokens", ...(hasPrices ? ["Cost"] : [])],
        rows: conditions.map(({ condition, n, tokens, cost }) => [
          conditionSeries(design, condition),
          whole(n),
          whole(tokens.mean && Math.round(tokens.mean)),
          ...(hasPrices ? [fixed(cost.mean, 3)] : []),
        ]),
        note: "Means over attempts that have ended, as far as the provider reported tokens. The cost uses the study file's prices.",
      }),
  ]);
}

import { ratio, sum } from "@/lib/base/shared/arithmetic";
import { AGENT_COUNTS } from "../data/dataset";
import { byCondition, finishedWith, perParticipant, type Sample } from "../data/sample";
import { clusteredMean, keyed, type Mean } from "../statistics/describe";

export interface AgentUse {
  /** The conditions in which an agent took a turn. An attempt with no turn counts as zero. */
  conditions: {
    condition: string;
    n: number;
    perTask: Record<(typeof AGENT_COUNTS)[number], Mean>;
    /** The agent's share of all the final code, and of what was added to the starter. */
    shareOfCode: number | null;
    shareOfAdded: number | null;
  }[];
}

export interface Cost {
  conditions: { condition: string; n: number; tokens: Mean; cost: Mean }[];
}

export function agentUse(sample: Sample): AgentUse {
  const conditions = byCondition(sample, finishedWith(sample, AGENT_COUNTS).rows)
    .filter(({ rows }) => rows.some((row) => row.agent_turns || row.agent_proactive_turns))
    .map(({ condition, rows }) => {
      const chars = (author: "agent" | "starter" | "typed" | "assistant" | "pasted" | "unknown"): number =>
        sum(rows.map((row) => row[`chars_${author}`] ?? 0));
      const added = chars("typed") + chars("assistant") + chars("pasted") + chars("unknown");
      return {
        condition,
        n: rows.length,
        perTask: keyed(AGENT_COUNTS, (column) => clusteredMean(perParticipant(rows, (row) => row[column]))),
        shareOfCode: ratio(chars("agent"), added + chars("starter")),
        shareOfAdded: ratio(chars("agent"), added),
      };
    });
  return { conditions };
}

export function cost(sample: Sample): Cost {
  const conditions = byCondition(sample, finishedWith(sample, ["model_tokens"]).rows)
    .filter(({ rows }) => rows.some((row) => row.model_tokens))
    .map(({ condition, rows }) => ({
      condition,
      n: rows.length,
      tokens: clusteredMean(perParticipant(rows, (row) => row.model_tokens)),
      cost: clusteredMean(perParticipant(rows, (row) => row.model_cost)),
    }));
  return { conditions };
}

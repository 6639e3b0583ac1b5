import type { ExclusionRule } from "@/lib/definitions/study/schema/analysis";
import type { DataRow } from "./dataset";

type Person = DataRow<"participants">;

export const RULES: Record<ExclusionRule, { who: string; applies(person: Person): boolean }> = {
  failed_attention_check: {
    who: "who failed an attention check",
    applies: (person) => (person.attention_checks_failed ?? 0) > 0,
  },
  // Somebody who is still taking part, or waiting for a later session, may yet complete.
  did_not_complete: {
    who: "who left without completing",
    applies: ({ status }) => status !== "completed" && status !== "active",
  },
  withdrew: { who: "who withdrew", applies: ({ status }) => status === "withdrawn" },
};

export interface Exclusion {
  rule: ExclusionRule;
  /** Somebody who meets two rules is counted under the first. */
  participants: { id: string; arm: string }[];
}

/** Applies the declared rules to those who would otherwise count. */
export function applyRules(
  rules: ExclusionRule[],
  people: Person[],
  armOf: Map<string, string>,
): Exclusion[] {
  return [...new Set(rules)].map((rule) => ({
    rule,
    participants: people
      .filter((person) => rules.find((each) => RULES[each].applies(person)) === rule)
      .flatMap(({ participant_id: id }) => {
        const arm = armOf.get(id);
        return arm === undefined ? [] : { id, arm };
      })
      .sort((a, b) => Number(a.id > b.id) - Number(a.id < b.id)),
  }));
}

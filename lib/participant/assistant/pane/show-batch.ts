import type { ClientEvent, EventOf } from "@/lib/definitions/events/event";
import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";
import { type PolicyState, policyOf } from "../policy";
import { type Held, type Rows, replacement } from "./cards";

type Fate = "shown" | EventOf<"batch_withheld">["reason"];

/** A suggestion that has arrived, with the reason if it must not be shown. */
export interface Arrived {
  suggestion: Suggestion;
  withheld?: "ungrounded" | "draft_failed" | "outdated";
}

/** The events that show or withhold a batch whose moment has come. */
export function showBatch(
  batch: string,
  arrived: readonly Arrived[],
  { policy, rows, held }: { policy: PolicyState; rows: Rows; held?: Held },
): ClientEvent[] {
  if (arrived.length === 0)
    return [{ type: "batch_withheld", batch, reason: "nothing_to_add", suggestions: [] }];
  const { shadow, newBatch } = policy.settings;
  const passed = shadow ? "shadow" : "shown";
  // The cards that passed come first: the policy reads only the first event that ends a batch.
  const groups = new Map<Fate, Suggestion[]>([[passed, []]]);
  for (const { suggestion, withheld } of arrived) {
    const fate = withheld ?? (policyOf(policy).withholds(policy, suggestion) ? "repeated" : passed);
    groups.set(fate, [...(groups.get(fate) ?? []), suggestion]);
  }
  return [...groups].flatMap(([fate, suggestions]): ClientEvent[] => {
    if (suggestions.length === 0) return [];
    if (fate !== "shown") return [{ type: "batch_withheld", batch, reason: fate, suggestions }];
    const removal = newBatch === "replace" && replacement(rows, held);
    return [...(removal ? [removal] : []), { type: "batch_shown", batch, suggestions }];
  });
}

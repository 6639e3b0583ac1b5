import { characters } from "@/lib/research/authorship/authors";
import type { Row } from "../tables";
import type { InteractionKind } from "../tables/assistant";
import { type AttemptContext, iso } from "./context";

type Suggestion = Row<"suggestions">;

const EFFECTS: Partial<Record<InteractionKind, Partial<Suggestion>>> = {
  expand: { expanded: true },
  preview: { previewed: true },
  copy: { copied: true, used: true },
  preview_accept: { preview_accepted: true, used: true },
  accept: { accepted: true, used: true },
  answer: { answered: true, used: true },
  delete: { removed: "deleted" },
};

/** A card whose request is missing from the log has no batch to belong to, and so no row. */
export function suggestionRows(context: AttemptContext, batches: readonly Row<"batches">[]): Suggestion[] {
  const triggers = new Map(batches.map((batch) => [batch.batch_id, batch.trigger]));
  const rows = new Map<string, Suggestion>();
  for (const event of context.timeline) {
    if (event.type === "batch_shown" || event.type === "batch_withheld") {
      const trigger = triggers.get(event.batch);
      if (!trigger) continue;
      const shown = event.type === "batch_shown";
      for (const [index, card] of event.suggestions.entries()) {
        const kept = context.textFrom(card.id);
        rows.set(card.id, {
          suggestion_id: card.id,
          batch_id: event.batch,
          position: index + 1,
          trigger,
          type: card.type,
          action: card.action ?? null,
          shown,
          shown_at: shown ? iso(event.time) : null,
          withheld_reason: shown ? null : event.reason,
          expanded: false,
          copied: false,
          previewed: false,
          preview_accepted: false,
          accepted: false,
          answered: false,
          used: false,
          in_final_code: kept.trim() !== "",
          chars_in_final_code: characters(kept),
          removed: null,
          title: card.title,
          explanation: card.explanation,
          code: card.code,
          draft: card.draft ?? null,
          evidence: card.evidence.length > 0 ? JSON.stringify(card.evidence) : null,
          ...context.owner,
        });
      }
    } else if (event.type === "suggestions_removed") {
      for (const id of event.suggestions) Object.assign(rows.get(id) ?? {}, { removed: event.reason });
    }
  }
  for (const { kind, target } of context.interactions.values()) {
    if (target !== null) Object.assign(rows.get(target) ?? {}, EFFECTS[kind]);
  }
  return [...rows.values()];
}

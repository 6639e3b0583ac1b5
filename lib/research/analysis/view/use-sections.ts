import { ratio, sum } from "@/lib/base/shared/arithmetic";
import type { BatchCounts, SuggestionCounts } from "../measures/funnel";
import type { Report } from "../measures/report";
import { AUTHORS, USE_COUNTS } from "../measures/use";
import {
  AUTHOR_NAMES,
  type Block,
  explained,
  type Section,
  SUGGESTION_STAGES,
  section,
  table,
} from "./blocks";
import { countAndShare, inWords, meanWithError, percent, whole } from "./format";
import { conditionSeries } from "./series";

const CHAT_COUNTS = ["previews", "copies", "messages"];

export const SUGGESTION_HEADER = ["Suggestions shown", ...Object.values(SUGGESTION_STAGES)];

export function suggestionCells({ shown, expanded, used, inFinalCode }: SuggestionCounts): string[] {
  return [whole(shown), ...[expanded, used, inFinalCode].map((count) => countAndShare(count, shown))];
}

export function interactionSection({ use, timelines, design, plan }: Report): Section {
  const columns = USE_COUNTS.filter((column) => plan.uses.suggestions || CHAT_COUNTS.includes(column));
  return section("use", "Use of the assistant", [
    table({
      caption: "Interactions per task.",
      header: ["Condition", "Attempts", ...columns.map(inWords)],
      rows: use.perTask.map(({ condition, n, counts }) => [
        conditionSeries(design, condition),
        whole(n),
        ...columns.map((column) => meanWithError(counts[column])),
      ]),
      note: "Means ± clustered standard errors, over attempts that have ended. Copies and previews include those of chat replies.",
    }),
    explained(use, "Interactions per task"),
    timelines.conditions.length > 0 && {
      kind: "figure",
      name: "timelines",
      caption:
        "How participants handled suggestions: a very active, a typical and a less active participant from each condition.",
    },
    timelines.conditions.map(
      ({ condition, timelines }): Block => ({
        kind: "timelines",
        name: condition,
        series: conditionSeries(design, condition),
        timelines,
      }),
    ),
    plan.uses.suggestions && explained(timelines, "Timelines"),
  ]);
}

export function funnelSection({ funnel, design }: Report): Section {
  // Discarded and shown are always worth a column, even of zeros.
  const outcomes = (["requested", "discarded", "withheld", "failed", "pending", "shown"] as const).filter(
    (outcome) =>
      outcome === "discarded" ||
      outcome === "shown" ||
      funnel.conditions.some(({ batches }) => batches[outcome] > 0),
  );
  const batchCells = (batches: BatchCounts): string[] => outcomes.map((outcome) => whole(batches[outcome]));
  return section("funnel", "Suggestion funnel", [
    table({
      caption: "From a request to the final code, by condition and trigger.",
      header: [
        "Condition",
        "Trigger",
        "Batches requested",
        ...outcomes.slice(1).map(inWords),
        ...SUGGESTION_HEADER,
      ],
      words: [0, 1],
      rows: funnel.conditions.flatMap(({ condition, batches, suggestions, byTrigger }) => [
        [conditionSeries(design, condition), "all", ...batchCells(batches), ...suggestionCells(suggestions)],
        ...byTrigger.map((row) => [
          "",
          row.trigger,
          ...batchCells(row.batches),
          ...suggestionCells(row.suggestions),
        ]),
      ]),
      note: "Percentages are of suggestions shown. Used means copied, accepted, answered, or merged through a preview.",
    }),
    funnel.byType.length > 0 && {
      kind: "figure",
      name: "funnel",
      caption: "What happened to the suggestions that were shown.",
    },
    table({
      caption: "Suggestions by type, over all conditions.",
      header: ["Type", ...SUGGESTION_HEADER],
      rows: funnel.byType.map((row) => [
        row.type === null ? "Other types" : inWords(row.type),
        ...suggestionCells(row),
      ]),
      note: "The model names the type, so a batch has none until it arrives.",
    }),
    explained(funnel),
  ]);
}

export function authorshipSection({ authorship, design }: Report): Section {
  const { conditions } = authorship;
  const authors = AUTHORS.filter(
    (author) => author !== "unknown" || conditions.some(({ characters }) => characters.unknown > 0),
  );
  return section("authorship", "Authorship", [
    conditions.length > 0 && {
      kind: "figure",
      name: "authorship",
      caption: "Where the final code came from.",
    },
    table({
      caption: "Characters of the final code, by origin.",
      header: [
        "Condition",
        "Attempts",
        ...authors.map((author) => AUTHOR_NAMES[author]),
        "Assistant, of added code",
      ],
      rows: conditions.map(({ condition, n, characters, assistantShareOfAdded }) => [
        conditionSeries(design, condition),
        whole(n),
        ...authors.map((author) => percent(ratio(characters[author], sum(Object.values(characters))))),
        percent(assistantShareOfAdded),
      ]),
      note: "Pooled over attempts that have ended. A suggestion that was retyped by hand counts as typed.",
    }),
    explained(authorship),
  ]);
}

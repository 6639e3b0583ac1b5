import { ACTIONS } from "../measures/policy";
import type { Report } from "../measures/report";
import { explained, type Section, section, table } from "./blocks";
import { countAndShare, fixed, fraction, inWords, NONE, percent, spread, whole } from "./format";
import { conditionSeries } from "./series";
import { SUGGESTION_HEADER, suggestionCells } from "./use-sections";

const QUARTILES = "Times are medians in seconds, with the quartiles in brackets.";

function listed(counts: { value: string; count: number }[]): string {
  return counts.map(({ value, count }) => `${value} (${whole(count)})`).join(", ") || NONE;
}

export function disruptionSection({ disruption, design }: Report): Section {
  return section("disruption", "Disruption", [
    table({
      caption: "From a batch appearing to what the participant did next.",
      header: [
        "Condition",
        "Batches shown",
        "To either",
        "To a keystroke",
        "To an interaction",
        "Nothing followed",
      ],
      rows: disruption.conditions.map((row) => [
        conditionSeries(design, row.condition),
        whole(row.shown),
        ...[row.toEither, row.toKeystroke, row.toInteraction].map(spread),
        countAndShare(row.unanswered, row.shown),
      ]),
      note: `${QUARTILES} A batch is left out if the participant did nothing after it in that attempt.`,
    }),
    disruption.conditions.some((row) => row.toEither) && {
      kind: "figure",
      name: "disruption",
      caption: "Time to the next keystroke or interaction: the median and the middle half.",
    },
    explained(disruption),
  ]);
}

export function fidelitySection({ fidelity, design }: Report): Section {
  return section("fidelity", "Fidelity", [
    table({
      caption: "The timing that each condition set and delivered.",
      header: ["Condition", "Measure", "Configured", "Minimum", "Delivered", "Batches"],
      words: [0, 1],
      rows: fidelity.timing.flatMap(({ condition, set, idle, interval, latency }) =>
        [
          { name: "Pause before an idle request", wanted: set?.idleSeconds, times: idle },
          { name: "From the last batch to an idle request", wanted: set?.cooldownSeconds, times: interval },
          { name: "From a request to its batch", wanted: null, times: latency },
        ].map(({ name, wanted, times }, index) => [
          index === 0 ? conditionSeries(design, condition) : "",
          name,
          fixed(wanted),
          fixed(times?.least),
          spread(times),
          whole(times?.n ?? 0),
        ]),
      ),
      note: `${QUARTILES} The configured value is a minimum.`,
    }),
    table({
      caption: "Batches shown and not shown.",
      header: ["Condition", "Shown per hour", "Lost to slowness", "Not shown"],
      words: [0, 3],
      rows: fidelity.timing.map((row) => [
        conditionSeries(design, row.condition),
        fixed(row.shownPerHour),
        fraction(row.lostToSlowness),
        listed(row.notShown),
      ]),
      note: "A batch is lost to slowness if it was due, but timed out or was still on its way when the participant moved on.",
    }),
    table({
      caption: "Model calls.",
      header: ["Condition", "Purpose", "Latency", "Degraded", "Causes", "Model reported"],
      words: [0, 1, 4, 5],
      rows: fidelity.calls.map((row, index, rows) => [
        rows[index - 1]?.condition === row.condition ? "" : conditionSeries(design, row.condition),
        row.purpose,
        spread(row.latency),
        fraction(row.degraded),
        listed(row.failures),
        row.models.join(", ") || NONE,
      ]),
      note: "Latency covers successful calls only. A degraded call failed, was cut short or was refused.",
    }),
    explained(fidelity),
  ]);
}

/** Empty for a study that uses none of these. */
export function policySection({ decisions, funnel, pauses, autocomplete, design }: Report): Section {
  return section("policy", "Decisions, pauses and autocomplete", [
    table({
      caption: "What the policy chose at its decision points.",
      header: ["Condition", "Decisions", ...ACTIONS.map(inWords)],
      rows: decisions.conditions.map(({ condition, total, actions }) => [
        conditionSeries(design, condition),
        whole(total),
        ...ACTIONS.map((action) => countAndShare(actions[action], total)),
      ]),
    }),
    table({
      caption: "Suggestions by the policy's action.",
      header: ["Condition", "Action", ...SUGGESTION_HEADER],
      words: [0, 1],
      rows: funnel.conditions.flatMap(({ condition, byAction }) =>
        byAction.map((row, index) => [
          index === 0 ? conditionSeries(design, condition) : "",
          row.action,
          ...suggestionCells(row),
        ]),
      ),
    }),
    table({
      caption: "Participants' control of suggestions.",
      header: ["Condition", "Participants who paused", "Pauses", "Time paused", "Frequency changes"],
      rows: pauses.conditions.map((row) => [
        conditionSeries(design, row.condition),
        fraction(row.participants),
        whole(row.pauses),
        percent(row.shareOfTime),
        whole(row.frequencyChanges),
      ]),
    }),
    table({
      caption: "Inline completions.",
      header: ["Condition", "Shown", "Accepted", "Rejected", "In the final code"],
      rows: autocomplete.conditions.map(({ condition, accepted, rejected, inFinalCode }) => [
        conditionSeries(design, condition),
        whole(accepted.n),
        ...[accepted.count, rejected, inFinalCode].map((count) => countAndShare(count, accepted.n)),
      ]),
    }),
  ]);
}

import { shortNames } from "../data/questions";
import type { Report } from "../measures/report";
import type { ClosedQuestion } from "../measures/survey";
import { type Block, type Cell, explained, type Section, section, table } from "./blocks";
import { fixed, fraction, inWords, meanWithError, NONE, pClause, whole } from "./format";
import { armSeries, conditionSeries } from "./series";

const STATUSES = ["screened_out", "active", "completed", "dropped_out", "withdrawn"] as const;

export function flowSection({ flow, design }: Report): Section {
  const assigned = flow.arms.filter(({ arm }) => arm !== null);
  const test = flow.attritionTest;
  const comparison = test
    ? ` Between arms, among those who are no longer active: χ²(${test.df}) = ${fixed(test.chiSquare, 2)}, ${pClause(test.p)}.`
    : " The counts are too small for a χ² test between arms.";
  return section("participants", "Participants", [
    table({
      caption: "Participant flow, by arm.",
      header: ["Arm", "Consented", "Excluded", ...STATUSES.map(inWords), "Attrition"],
      rows: flow.arms.map(({ arm, total, excluded, statuses, attritionOfAssigned }) => [
        arm === null ? "Never assigned" : armSeries(design, arm),
        ...[total, excluded, ...STATUSES.map((status) => statuses[status])].map(whole),
        arm === null ? NONE : fraction(attritionOfAssigned),
      ]),
      note: `Attrition is those who dropped out or withdrew, as a share of those assigned. Somebody who is waiting for a later session is active.${assigned.length > 1 ? comparison : ""}`,
    }),
    assigned.length > 0 && {
      kind: "figure",
      name: "flow",
      caption: "Outcomes of the participants assigned to each arm.",
    },
    explained(flow),
  ]);
}

export function surveySection({ closedQuestions, freeText, design }: Report): Section {
  const tables = (["arm", "condition"] as const).map((groupedBy) => {
    const questions = closedQuestions.filter(
      (question) => question.groupedBy === groupedBy && !question.attentionCheck,
    );
    const names = shortNames(questions.map(({ question: id, text }) => ({ id, text: text ?? id })));
    const seriesOf = groupedBy === "arm" ? armSeries : conditionSeries;
    return table({
      caption: `Closed questions, by ${groupedBy}.`,
      header: [
        "Question",
        "Answer",
        ...(questions[0]?.groups ?? []).map(({ id }) => seriesOf(design, id).label),
      ],
      words: [0, 1],
      rows: questions.flatMap((question, index) => questionRows(question, names[index] ?? "")),
      note: "n counts people. Somebody who answered several times counts once, with their own mean.",
    });
  });
  const quotes = freeText.map(
    ({ question, text, arms }): Block => ({
      kind: "quotes",
      heading: text ?? question,
      groups: arms.map(({ arm, answers }) => ({
        series: armSeries(design, arm),
        quotes: answers.map(({ participant, period, text }) => ({
          text,
          source: period === null ? participant : `${participant}, period ${period}`,
        })),
      })),
    }),
  );
  return section("answers", "Survey answers", [tables, quotes]);
}

function questionRows({ type, scale, options, groups }: ClosedQuestion, name: string): Cell[][] {
  if (options.length > 0) {
    return options.map((option, index) => [
      index === 0 ? name : "",
      type === "ranking" ? `${option} first` : option,
      ...groups.map(({ counts: { [index]: count = 0 }, outOf }) =>
        outOf === 0 ? NONE : `${whole(count)} of ${whole(outOf)} (${fixed((100 * count) / outOf, 0)}%)`,
      ),
    ]);
  }
  const span = (ends: [number, number] | null): string =>
    ends?.map((value) => Number(value.toFixed(2))).join(" to ") ?? NONE;
  return [
    [
      scale ? `${name} (${span(scale)})` : name,
      "Mean ± SE",
      ...groups.map(({ mean }) => meanWithError(mean)),
    ],
    ["", "Range (n)", ...groups.map(({ range, n }) => (range ? `${span(range)} (${whole(n)})` : NONE))],
  ];
}

import type { Report } from "../measures/report";
import { type Block, explained, type Section, section, table } from "./blocks";
import { countAndShare, fixed, fraction, inWords, meanWithError, NONE, pClause, whole } from "./format";
import { armSeries, conditionSeries } from "./series";

const STATUSES = ["screened_out", "active", "completed", "dropped_out", "withdrawn"] as const;

export function flowSection({ flow, design }: Report): Section {
  const assigned = flow.arms.filter(({ arm }) => arm !== null);
  const test = flow.attritionTest;
  const comparison = test
    ? ` Between arms: χ²(${test.df}) = ${fixed(test.chiSquare, 2)}, ${pClause(test.p)}.`
    : " The counts are too small for a χ² test between arms.";
  return section("participants", "Participants", [
    table({
      caption: "Participant flow, by arm.",
      header: ["Arm", "Consented", "Excluded", ...STATUSES.map(inWords), "Attrition"],
      rows: flow.arms.map(({ arm, total, excluded, statuses, attrition }) => [
        arm === null ? "Never assigned" : armSeries(design, arm),
        ...[total, excluded, ...STATUSES.map((status) => statuses[status])].map(whole),
        arm === null ? NONE : fraction(attrition),
      ]),
      note: `Attrition is those who dropped out or withdrew, as a share of those whose session has ended.${assigned.length > 1 ? comparison : ""}`,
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
    const questions = closedQuestions.filter((question) => question.groupedBy === groupedBy);
    const seriesOf = groupedBy === "arm" ? armSeries : conditionSeries;
    return table({
      caption: `Closed questions, by ${groupedBy}.`,
      header: [
        "Question",
        "Answer",
        ...(questions[0]?.groups ?? []).map(({ id }) => seriesOf(design, id).label),
      ],
      words: [0, 1],
      rows: questions.flatMap(({ question, text, options, groups }) =>
        options.length === 0
          ? [[text ?? question, "Mean ± SE", ...groups.map(({ mean }) => meanWithError(mean))]]
          : options.map((option, index) => [
              index === 0 ? (text ?? question) : "",
              option,
              ...groups.map(({ counts, n }) => countAndShare(counts[index] ?? 0, n)),
            ]),
      ),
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
  return section("answers", "Survey answers", [
    tables,
    quotes,
    freeText.length === 0 && { kind: "explanation", text: "There are no free-text answers." },
  ]);
}

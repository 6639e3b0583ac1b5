import { groupBy } from "@/lib/base/shared/group-by";
import { outcomeIdOf } from "@/lib/definitions/study/declarable-outcomes";
import { allQuestions, type NumericOutcome, numericOutcomes } from "@/lib/definitions/study/numeric-outcomes";
import type { AnswerPart } from "@/lib/definitions/study/parts";
import { isNumeric, shortNames, typeOf } from "../data/questions";
import { parseNumber } from "../data/read-cell";
import { leftOut, type Sample } from "../data/sample";
import type { Layout } from "./layout";
import { afterTreatment, underConditions, withPretest } from "./levels";
import type { Observation, Outcome } from "./outcome";

type Answers = Sample["answers"];

/**
 * Each quiz, scale and numeric question. Answers from before the treatment are its pre-test. One that is asked
 * both during and after the treatment is two outcomes, since the two are compared in different ways.
 */
export function questionOutcomes(sample: Sample, layout: Layout): Outcome[] {
  const { study, answers } = sample;
  const ofQuestion = groupBy(answers, (row) => row.question);
  const numeric = study ? numericOutcomes(study) : foundIn(ofQuestion);
  const grids = new Set(
    study ? allQuestions(study).flatMap(({ id, type }) => (type === "grid" ? id : [])) : [],
  );
  // A grid's text is only an instruction, such as "How far do you agree?".
  const names = shortNames(
    numeric.map(({ id, label }) => ({ id, text: grids.has(id) ? `Scale "${id}"` : label })),
  );
  return numeric.flatMap(({ id, kind, min, max }, index) => {
    const parts = groupBy(ofQuestion.get(id) ?? [], layout.partOfAnswer);
    const measured = (part: AnswerPart): Observation[] =>
      (parts.get(part) ?? []).flatMap((row) => {
        const { participant_id: participant, period, task } = row;
        const value = parseNumber(String(row.answer));
        return value === null
          ? []
          : { participant, level: layout.conditionOf(row) ?? "", period, task, value, pretest: null };
      });
    const outcome = (part: AnswerPart, later = false): Outcome => {
      const rows = withPretest(measured(part), measured("before"));
      return {
        id: outcomeIdOf(id, later),
        label: `${names[index]}${later ? " (afterwards)" : ""}`,
        kind: "question",
        unit: kind === "quiz" ? "percentage points" : min === undefined || max === undefined ? "" : "points",
        noun: "answer",
        range: min === undefined || max === undefined ? null : [min, max],
        leftOut: leftOut({ "that is not a number": (parts.get(part)?.length ?? 0) - rows.length }),
        ...(part === "treatment" ? underConditions(sample, rows) : afterTreatment(sample, layout, rows)),
      };
    };
    if (!parts.has("treatment")) return outcome("test");
    return [outcome("treatment"), ...(parts.has("test") ? [outcome("test", true)] : [])];
  });
}

/** For tables with no study file. */
function foundIn(ofQuestion: Map<string, Answers>): NumericOutcome[] {
  return [...ofQuestion.keys()].sort().flatMap((id) => {
    const rows = ofQuestion.get(id) ?? [];
    const isOther = rows.some(
      (row) => row.attention_passed !== null || row.correct !== null || row.stage === "screening",
    );
    return isNumeric(typeOf(undefined, rows)) && !isOther ? { id, label: id, kind: "question" } : [];
  });
}

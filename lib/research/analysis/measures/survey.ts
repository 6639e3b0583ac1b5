import { z } from "zod";
import { groupBy } from "@/lib/base/shared/group-by";
import type { Question } from "@/lib/definitions/study/schema/question";
import { parseNumber } from "../data/read-cell";
import { questionsOf, type Sample } from "../data/sample";
import { distinct, known, type Mean, meanOf, tally } from "../statistics/describe";

type Answers = Sample["answers"];

interface Asked {
  question: string;
  /** As it was put; null without the study file. */
  text: string | null;
}

export interface FreeText extends Asked {
  arms: { arm: string; answers: { participant: string; period: number | null; text: string }[] }[];
}

export interface ClosedQuestion extends Asked {
  /** A question that follows each period is grouped by that period's condition. */
  groupedBy: "arm" | "condition";
  /** Empty for a number or a scale, which has a mean instead. */
  options: string[];
  /** `counts` follows `options`. */
  groups: { id: string; n: number; counts: number[]; mean: Mean | null }[];
}

export function survey({ study, design, answers }: Sample): {
  closedQuestions: ClosedQuestion[];
  freeText: FreeText[];
} {
  const defined = new Map(questionsOf(study).map((question) => [question.id, question]));
  const ofQuestion = groupBy(answers, (row) => row.question);
  const closedQuestions: ClosedQuestion[] = [];
  const freeText: FreeText[] = [];
  for (const id of distinct([...defined.keys(), ...[...ofQuestion.keys()].sort()])) {
    const rows = ofQuestion.get(id);
    if (!rows) continue;
    const definition = defined.get(id);
    const asked = { question: id, text: definition?.text ?? null };
    const type = definition?.type ?? rows[0]?.type ?? likelyType(rows);
    if (type === "text") {
      const arms = design.arms.map(({ id: arm }) => ({
        arm,
        answers: rows
          .filter((row) => row.arm === arm)
          .map((row) => ({ participant: row.participant_id, period: row.period, text: String(row.answer) })),
      }));
      freeText.push({ ...asked, arms: arms.filter((arm) => arm.answers.length > 0) });
      continue;
    }
    const numeric = type === "scale" || type === "number";
    const chosen = (some: Answers): string[] =>
      numeric ? [] : some.flatMap((row) => choicesIn(String(row.answer), type));
    const offered = definition && "options" in definition ? definition.options : [];
    const options = distinct([...offered, ...chosen(rows).sort()]);
    const groupedBy = rows.every((row) => row.condition !== null) ? "condition" : "arm";
    const groups = design[`${groupedBy}s`].map(({ id: group }) => {
      const own = rows.filter((row) => row[groupedBy] === group);
      const counts = new Map(tally(chosen(own)).map(({ value, count }) => [value, count]));
      return {
        id: group,
        n: own.length,
        counts: options.map((option) => counts.get(option) ?? 0),
        mean: numeric ? meanOf(known(own.map((row) => parseNumber(String(row.answer))))) : null,
      };
    });
    closedQuestions.push({ ...asked, groupedBy, options, groups });
  }
  return { closedQuestions, freeText };
}

/** For tables that carry neither the study file nor the type column. */
function likelyType(rows: Answers): Question["type"] {
  return rows.every((row) => parseNumber(String(row.answer)) !== null) ? "number" : "text";
}

function choicesIn(answer: string, type: Question["type"]): string[] {
  if (type !== "multiple") return [answer];
  try {
    return z.array(z.string()).parse(JSON.parse(answer));
  } catch {
    return [answer];
  }
}

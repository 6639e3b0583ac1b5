import { groupBy } from "@/lib/base/shared/group-by";
import { allQuestions, numericOutcomes } from "@/lib/definitions/study/numeric-outcomes";
import { itemsOf } from "@/lib/definitions/study/schema/items";
import type { Item, ShowIf } from "@/lib/definitions/study/schema/question";
import type { Study } from "@/lib/definitions/study/schema/study";
import type { Answer } from "./dataset";
import { parseNumber } from "./read-cell";

const LABEL_LENGTH = 120;

/** What has rows in answers.csv: a question, a row of a grid, or a total. */
export interface Asked {
  id: string;
  text: string;
  type: Item["type"] | "total";
  options: string[];
  min: number | null;
  max: number | null;
  attentionCheck: boolean;
  showIf?: ShowIf;
}

export function askedIn(study: Study | null): Map<string, Asked> {
  if (!study) return new Map();
  const items = allQuestions(study).flatMap((question) =>
    itemsOf(question).map(
      (item): Asked => ({
        id: item.id,
        text: item.text,
        type: item.type,
        options: "options" in item ? item.options : [],
        min: ("min" in item ? item.min : null) ?? null,
        max: ("max" in item ? item.max : null) ?? null,
        attentionCheck: item.attentionCheck !== undefined,
        showIf: question.showIf,
      }),
    ),
  );
  const totals = numericOutcomes(study)
    .filter(({ kind }) => kind !== "question")
    .map(({ id, label, min = null, max = null }): Asked => {
      return { id, text: label, type: "total", options: [], min, max, attentionCheck: false };
    });
  return new Map([...items, ...totals].map((asked) => [asked.id, asked]));
}

/** From the study file, else from the type column, else from the answers themselves. */
export function typeOf(asked: Asked | undefined, rows: Answer[]): NonNullable<Answer["type"]> {
  const isNumber = (row: Answer): boolean => parseNumber(String(row.answer)) !== null;
  return asked?.type ?? rows[0]?.type ?? (rows.every(isNumber) ? "number" : "text");
}

export function isNumeric(type: Answer["type"]): boolean {
  return type === "scale" || type === "number" || type === "slider" || type === "grid" || type === "total";
}

/** Names for questions in a table. A question can be pages of Markdown, and two can have the same first line. */
export function shortNames(questions: { id: string; text: string }[]): string[] {
  const lines = questions.map(({ text }) => clipped(text.trim().split("\n")[0] ?? "", LABEL_LENGTH));
  const uses = groupBy(lines, (line) => line);
  return lines.map((line, index) =>
    uses.get(line)?.length === 1 ? line : `${line} [${questions[index]?.id}]`,
  );
}

export function clipped(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

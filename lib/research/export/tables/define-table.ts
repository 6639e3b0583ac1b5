import { z } from "zod";
import { MODES } from "@/lib/definitions/study/vocabulary";

/** One CSV file of the tidy export. Its row schema gives the columns, their order and the codebook. */
export interface Table<Shape extends z.ZodRawShape = z.ZodRawShape> {
  description: string;
  key: string[];
  row: z.ZodObject<Shape>;
}

export function defineTable<Shape extends z.ZodRawShape>(
  description: string,
  key: NoInfer<keyof Shape & string>[],
  shape: Shape,
): Table<Shape> {
  return { description, key, row: z.object(shape) };
}

export const text = (description: string): z.ZodString => z.string().describe(description);
export const integer = (description: string): z.ZodInt => z.int().describe(description);
export const decimal = (description: string): z.ZodNumber => z.number().describe(description);
export const flag = (description: string): z.ZodBoolean => z.boolean().describe(description);
export const moment = (description: string): z.ZodISODateTime => z.iso.datetime().describe(description);

/** A column whose cell may be empty. */
export function orEmpty<Column extends z.ZodType>(column: Column): z.ZodNullable<Column> {
  return column.nullable().describe(column.description ?? "");
}

export const participantId = text("The participant's pseudonym.");
export const attemptId = text("The attempt's id.");
export const condition = text("The condition's id.");

/** Every row says whose kind of data it is, so that any one table can be filtered on its own. */
export const marks = {
  mode: z.enum(MODES).describe("Only live rows are study data."),
  excluded: flag("A researcher has excluded the participant."),
};

export const ofAttempt = { participant_id: participantId, attempt_id: attemptId, condition };

export const timed = {
  time: moment("When it happened."),
  seconds: decimal("Since the attempt opened."),
};

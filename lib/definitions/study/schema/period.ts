import { z } from "zod";
import { idSchema, labelSchema, markdownSchema } from "./common";
import { surveySchema } from "./question";
import { returnUrlSchema } from "./recruitment";
import { ROLES } from "./role";

const YEAR_HOURS = 8760;

const laterSessionSchema = z.strictObject({
  afterHours: z
    .number()
    .min(0)
    .max(YEAR_HOURS)
    .default(24)
    .describe("How long after the end of the previous session it opens."),
  windowHours: z
    .number()
    .positive()
    .max(YEAR_HOURS)
    .default(72)
    .describe("How long it stays open. Anyone who has not started by then has dropped out."),
  completionCode: labelSchema
    .optional()
    .describe("Shown at the end of this session. Without one, each participant gets their own."),
  returnUrl: returnUrlSchema.meta({
    title: "Return URL",
    description: "Where to send those who finish this session.",
  }),
});
export type LaterSession = z.output<typeof laterSessionSchema>;

export const periodSchema = z.strictObject({
  minutes: z
    .number()
    .positive()
    .max(600)
    .optional()
    .describe("Its length. Without one, it is a stage of reading or questions with no tasks."),
  role: z
    .enum(ROLES)
    .default("training")
    .describe("Practice is left out of the results. A test measures what earlier periods left behind."),
  condition: idSchema.optional().describe("The condition that everybody has in it, whatever their arm."),
  taskTypes: z
    .array(idSchema)
    .min(1)
    .optional()
    .describe("The task types that it uses. All types by default."),
  tasksPerType: z.int().min(1).max(100).default(1).describe("How many tasks of each type it has."),
  taskMinutes: z.number().positive().max(600).optional().describe("A time limit for each task."),
  tasks: z
    .array(idSchema)
    .min(1)
    .max(100)
    .optional()
    .describe(
      "Exactly these tasks, in this order, instead of tasks drawn by type. Another period may have them too.",
    ),
  taskConditions: z
    .record(idSchema, idSchema)
    .default({})
    .describe("By task type, a condition that everybody has on those tasks in place of the period's."),
  instructions: markdownSchema
    .default("")
    .describe("Shown before it, after the study's own. In a stage with no tasks, the text to read."),
  laterSession: laterSessionSchema.optional().describe("It begins a new session, which opens after a delay."),
  taskSurvey: surveySchema.describe("Asked after each task, while the period's clock is stopped."),
  survey: surveySchema.describe("Asked when the period ends."),
});
export type Period = z.output<typeof periodSchema>;

/** Whether a period takes its condition from the participant's arm. */
export function followsArm({ minutes, condition }: Pick<Period, "minutes" | "condition">): boolean {
  return minutes !== undefined && condition === undefined;
}

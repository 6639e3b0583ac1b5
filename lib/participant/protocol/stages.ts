import type { Period } from "@/lib/definitions/study/schema/period";
import type { Question } from "@/lib/definitions/study/schema/question";
import type { Study } from "@/lib/definitions/study/schema/study";
import type { Mode } from "@/lib/definitions/study/vocabulary";

/** Where a participant stands who passed screening just after the last place went. */
export const FULL_STAGE = "full";

/** Opt-ins are stored as the answers of this stage, though nobody ever stands in it. */
export const CONSENT_STAGE = "consent";

/**
 * Between two tasks of period P there can be two more stages, which stop its clock: `survey:P:K` after task K, and
 * `instructions:P:K` before it. `finish:P` saves a session's work, and `wait:P` lasts until period P's session begins.
 */
export function stagesOf(study: Study, mode: Mode): string[] {
  if (mode === "preview") return ["instructions:1", "period:1", "finish"];
  return [
    ...(study.screening.length > 0 ? ["screening"] : []),
    ...study.periods.flatMap((period, index) => kindsIn(period).map((kind) => `${kind}:${index + 1}`)),
    ...(study.survey.length > 0 ? ["survey"] : []),
    "finish",
  ];
}

function kindsIn({ laterSession, minutes, instructions, survey }: Period): string[] {
  const reading = instructions.trim() === "" ? [] : ["reading"];
  return [
    ...(laterSession ? ["finish", "wait"] : []),
    ...(minutes === undefined ? reading : ["instructions", "period"]),
    ...(survey.length > 0 ? ["survey"] : []),
  ];
}

/** Its place in `stagesOf`, or -1. A stage between two tasks has its period's. */
export function stageIndex(study: Study, mode: Mode, stage: string): number {
  const { period, position } = parseStage(stage);
  return stagesOf(study, mode).indexOf(position === null ? stage : `period:${period}`);
}

export function stageAfter(study: Study, mode: Mode, stage: string): string {
  return stagesOf(study, mode)[stageIndex(study, mode, stage) + 1] ?? "finish";
}

export function parseStage(stage: string): { kind: string; period: number | null; position: number | null } {
  const [kind = "", period, position] = stage.split(":");
  const number = (text: string | undefined): number | null => (text === undefined ? null : Number(text));
  return { kind, period: number(period), position: number(position) };
}

/** A trial is one task, with the time of the first period that has tasks and none of its questions. */
export function periodOf(study: Study, period: number | null, mode?: Mode): Period {
  const found =
    mode === "preview"
      ? study.periods.find(({ minutes }) => minutes !== undefined)
      : study.periods[(period ?? 0) - 1];
  if (!found) throw new RangeError(`The study has no period ${period}`);
  return mode === "preview" ? { ...found, instructions: "", taskSurvey: [] } : found;
}

/** The questions of a stage, or null if it is no survey. */
export function questionsAt(study: Study, stage: string): Question[] | null {
  const { kind, period, position } = parseStage(stage);
  if (kind === "screening") return study.screening;
  if (kind !== "survey") return null;
  if (period === null) return study.survey;
  return periodOf(study, period)[position === null ? "survey" : "taskSurvey"];
}

import type { Question } from "@/lib/definitions/study/schema/question";
import type { Study } from "@/lib/definitions/study/schema/study";
import type { Mode } from "@/lib/definitions/study/vocabulary";

/** Where a participant stands who passed screening just after the last place went. */
export const FULL_STAGE = "full";

export function stagesOf(study: Study, mode: Mode): string[] {
  if (mode === "preview") return ["instructions:1", "period:1", "finish"];
  return [
    ...(study.screening.length > 0 ? ["screening"] : []),
    ...study.periods.flatMap(({ survey }, index) => [
      `instructions:${index + 1}`,
      `period:${index + 1}`,
      ...(survey.length > 0 ? [`survey:${index + 1}`] : []),
    ]),
    ...(study.survey.length > 0 ? ["survey"] : []),
    "finish",
  ];
}

export function stageAfter(study: Study, mode: Mode, stage: string): string {
  const stages = stagesOf(study, mode);
  return stages[stages.indexOf(stage) + 1] ?? "finish";
}

export function parseStage(stage: string): { kind: string; period: number | null } {
  const [kind = "", period] = stage.split(":");
  return { kind, period: period === undefined ? null : Number(period) };
}

export function periodOf(study: Study, period: number | null): Study["periods"][number] {
  const found = study.periods[(period ?? 0) - 1];
  if (!found) throw new RangeError(`The study has no period ${period}`);
  return found;
}

/** The questions of a stage, or null if it is no survey. */
export function questionsAt(study: Study, stage: string): Question[] | null {
  const { kind, period } = parseStage(stage);
  if (kind === "screening") return study.screening;
  if (kind !== "survey") return null;
  return period === null ? study.survey : periodOf(study, period).survey;
}

import { sessionStarts } from "@/lib/definitions/study/design";
import type { Study } from "@/lib/definitions/study/schema/study";
import type { Mode, ParticipantStatus } from "@/lib/definitions/study/vocabulary";
import { stageIndex } from "@/lib/participant/protocol/stages";

export const HOUR_MS = 3_600_000;

export interface Standing {
  mode: Mode;
  status: ParticipantStatus;
  stage: string;
}

/** One who answered everything in a session has earned it, even if their page never confirmed its last events. */
export function sessionsCompleted(study: Study, { mode, status, stage }: Standing): number {
  if (mode === "preview") return status === "completed" ? 1 : 0;
  const starts = sessionStarts(study);
  if (status === "completed") return starts.length;
  const reached = stageIndex(study, mode, stage);
  const end = status === "active" ? "wait" : "finish";
  return starts.slice(1).filter((period) => stageIndex(study, mode, `${end}:${period}`) <= reached).length;
}

/** What ends a session, counted from 1. The first session has the study's own code and URL. */
export function sessionEnding(
  study: Study,
  session: number,
): { completionCode?: string; returnUrl?: string } {
  const { completionCode, returnUrls } = study.recruitment;
  const later = study.periods[(sessionStarts(study)[session - 1] ?? 1) - 1]?.laterSession;
  return later ?? { completionCode, returnUrl: returnUrls.completed };
}

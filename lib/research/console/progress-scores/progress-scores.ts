import { z } from "zod";
import { counted } from "@/lib/base/shared/counted";

/** POST /api/admin/studies/[study]/progress-scores. With no attempt, it means all of the study's. */
export const scoringRequestSchema = z.object({ attempt: z.string().max(100).optional() });

/** What that route answers, also to GET. It counts the ended attempts that have a score, in every mode. */
export interface ProgressScoring {
  attempts: number;
  scored: number;
  waiting: number;
  failed: number;
  /** Why one of them failed. */
  fault: string | null;
}

export function describeScoring({ attempts, scored }: ProgressScoring): string {
  return `${scored} of ${counted(attempts, "attempt")} scored`;
}

import type { Study } from "@/lib/definitions/study/schema/study";
import type { StudyStatus } from "@/lib/definitions/study/vocabulary";
import type { StudyFiles } from "../draft/draft";

/** GET /api/admin/studies/[study]: the study at its latest version. */
export interface StudyDetail {
  id: string;
  status: StudyStatus;
  version: number;
  files: StudyFiles;
  study: Study;
  /** Conditions that the rehearsal model answers. */
  rehearsalConditions: string[];
}

export function armLabel(study: Study, id: string): string {
  return study.arms[id]?.label ?? id;
}

export function conditionLabel(study: Study, id: string): string {
  return study.conditions[id]?.label ?? id;
}

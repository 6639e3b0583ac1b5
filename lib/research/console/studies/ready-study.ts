import type { StudyFiles } from "../draft/draft";

/** A study that comes with Interject, as it was shipped. GET /api/admin/ready-studies lists them. */
export interface ReadyStudy {
  id: string;
  title: string;
  description: string;
  files: StudyFiles;
}

export function readyTasks(studies: ReadyStudy[]): StudyFiles["tasks"] {
  return Object.fromEntries(studies.flatMap(({ files }) => Object.entries(files.tasks)));
}

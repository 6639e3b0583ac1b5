import type { Mode, StudyStatus } from "@/lib/definitions/study/vocabulary";

export interface StudySummary {
  id: string;
  title: string;
  description: string;
  status: StudyStatus;
  version: number;
  /** Everyone who consented, by mode. */
  participants: Partial<Record<Mode, number>>;
}

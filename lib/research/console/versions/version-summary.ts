import type { Mode } from "@/lib/definitions/study/vocabulary";

export interface VersionSummary {
  number: number;
  hash: string;
  createdAt: string;
  /** Those who started on it, and so stay on it. */
  participants: Partial<Record<Mode, number>>;
}

import type { Mode } from "@/lib/definitions/study/vocabulary";

/** Text to add to the end of one of the export's files. */
export interface Piece {
  file: string;
  text: string;
  /** For a task's file that is not text. */
  encoding?: "base64";
}

/** What an export says about itself. */
export interface About {
  studyId: string;
  title: string;
  modes: readonly Mode[];
  startedAt: number;
  /** Of Interject. */
  release: string;
}

import type { Files } from "@/lib/definitions/files/files";
import type { MainRow } from "./columns";

/** A state of the code. One from the log is kept as its number, because all their texts together can be gigabytes. */
export interface CodeReference {
  hash: string;
  source: Files | number;
}

/** A row of the main table before it is numbered. */
export interface Moment {
  time: number;
  row: MainRow;
  /** The code after it, where it is not that of the row before. */
  code?: CodeReference;
  /** Its parent is the row before. */
  child?: boolean;
}

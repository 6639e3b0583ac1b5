/** Something that the rehearsal model could say. */
export interface Idea {
  type: string;
  title: string;
  points: string[];
  code?: string;
  /** The index of the line that it is about. */
  line?: number;
}

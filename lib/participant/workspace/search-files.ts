import type { Files } from "@/lib/definitions/files/files";

export const MAX_MATCHES = 200;

export interface Match {
  path: string;
  /** Counts from 1. */
  line: number;
  text: string;
}

/** The first lines that contain the text, in any letter case. */
export function searchFiles(files: Files, query: string): Match[] {
  const wanted = query.toLowerCase();
  const matches: Match[] = [];
  for (const path of wanted.trim() ? Object.keys(files).sort() : []) {
    for (const [index, text] of (files[path] ?? "").split("\n").entries()) {
      if (
        text.toLowerCase().includes(wanted) &&
        matches.push({ path, line: index + 1, text }) === MAX_MATCHES
      )
        return matches;
    }
  }
  return matches;
}

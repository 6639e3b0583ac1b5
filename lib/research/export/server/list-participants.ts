import Papa from "papaparse";
import type { OpenExport } from "./open-export";

const MAX_TABLE_BYTES = 50_000_000;

/** Where each format lists its participants, and its names for the columns. */
const LISTS = [
  { file: "participants.csv", id: "participant_id", excluded: "excluded", problems: "log_problems" },
  { file: "LinkTables/Subject.csv", id: "SubjectID", excluded: "X-Excluded", problems: "X-LogProblems" },
];

export interface ListedParticipant {
  id: string;
  excluded: boolean;
  logProblems: string | null;
}

/** The participants of an export in either format. Empty for a data set that has no such list. */
export async function listParticipants(files: OpenExport): Promise<ListedParticipant[]> {
  const list = LISTS.find(({ file }) => files.has(file));
  if (!list) return [];
  const text = await files.text(list.file, MAX_TABLE_BYTES);
  const { data } = Papa.parse<Record<string, string | undefined>>(text, {
    header: true,
    skipEmptyLines: true,
  });
  return data.map((row) => ({
    id: row[list.id] ?? "",
    excluded: row[list.excluded]?.toLowerCase() === "true",
    logProblems: row[list.problems] || null,
  }));
}

import { createHash } from "node:crypto";
import { appendFileSync, createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { createInterface } from "node:readline";
import { lock } from "proper-lockfile";
import { AppError } from "@/lib/base/shared/errors";
import { saveFile } from "@/lib/research/analysis/server/save-file";
import { type ResultRecord, recordSchema } from "../results";

/** Where a goals file's results go unless told otherwise. */
export function resultsPathOf(goalsFile: string): string {
  return `${goalsFile.replace(/\.json$/i, "")}.results.jsonl`;
}

export function fingerprint(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 24);
}

export async function* readRecords(file: string): AsyncGenerator<ResultRecord> {
  if (!(await stat(file).catch(() => null))?.isFile()) {
    throw new AppError("not_found", `There are no results at ${file}. "interject goals run" writes them.`);
  }
  let number = 0;
  for await (const text of createInterface({ input: createReadStream(file), crlfDelay: Infinity })) {
    number++;
    const line = text.trim();
    if (line === "") continue;
    const data = parseLine(line);
    // A run that was killed while writing leaves the start of a record.
    if (data === undefined && '{"kind":"'.startsWith(line.slice(0, 9)) && (number > 1 || line.length > 1))
      continue;
    const record = recordSchema.safeParse(data);
    if (!record.success)
      throw new AppError("invalid", `${file}:${number}: This is not a result of "interject goals run".`);
    yield record.data;
  }
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

export interface ResultsFile {
  append: (record: ResultRecord) => void;
  close: () => Promise<void>;
}

/** Takes the file for one run, and passes on what earlier runs left in it. */
export async function openResults(
  file: string,
  onRecord: (record: ResultRecord) => void,
): Promise<ResultsFile> {
  await saveFile(file, "", "a");
  // Waits long enough for the lock of a killed run to go stale.
  const retries = { retries: 12, factor: 1, minTimeout: 1000 };
  const close = await lock(file, { retries, onCompromised: () => {} }).catch(() => {
    throw new AppError("conflict", `Another run is writing to ${file}. Wait for it, or give another --out.`);
  });
  let needsBreak = (await stat(file)).size > 0;
  try {
    for await (const record of readRecords(file)) onRecord(record);
  } catch (error) {
    await close();
    throw error;
  }
  const append = (record: ResultRecord): void => {
    // Synchronous, so that concurrent trials cannot interleave their lines.
    appendFileSync(file, `${needsBreak ? "\n" : ""}${JSON.stringify(record)}\n`);
    needsBreak = false;
  };
  return { append, close };
}

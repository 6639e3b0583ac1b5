import { LIMITS } from "@/lib/base/shared/limits";
import type { StudyFiles } from "../draft/draft";
import { fileSize } from "../draft/file-size";

/** For the request's other fields. */
const SPARE_BYTES = 100;

/** Why the study cannot be saved, if it is too large for one request. */
export function sizeProblem(files: StudyFiles): string | undefined {
  const bytesIn = (value: unknown): number => new TextEncoder().encode(JSON.stringify(value)).length;
  const total = bytesIn(files);
  if (total + SPARE_BYTES <= LIMITS.consoleBodyBytes) return undefined;
  const largest = Object.entries(files.tasks)
    .map(([id, task]) => ({ id, bytes: bytesIn(task) }))
    .sort((a, b) => b.bytes - a.bytes)
    .slice(0, 3)
    .map(({ id, bytes }) => `${id} (${fileSize(bytes)})`);
  return (
    `This study takes ${fileSize(total)} to send, and the limit is ${LIMITS.consoleBodyBytes / 1e6} MB, so it cannot be saved. ` +
    `Remove a task or some large files. The largest tasks are ${largest.join(", ")}.`
  );
}

import { AppError } from "@/lib/base/shared/errors";

export const MAX_TASK_FILE_CHARACTERS = 200_000;
export const MAX_TASK_FILES = 200;
export const MAX_TASK_BYTES = 20_000_000;

/** Needs only the files' sizes, so that a large folder is refused before it is read. */
export function requireTaskSize(id: string, sizes: readonly number[]): void {
  if (sizes.length > MAX_TASK_FILES)
    throw new AppError(
      "too_large",
      `${id} has more than ${MAX_TASK_FILES} files, which is the limit for a task.`,
    );
  if (sizes.reduce((sum, size) => sum + size, 0) > MAX_TASK_BYTES)
    throw new AppError(
      "too_large",
      `${id} is larger than ${MAX_TASK_BYTES / 1e6} MB, which is the limit for a task.`,
    );
}

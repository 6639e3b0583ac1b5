import { withLineFeeds } from "@/lib/base/input/text";
import { AppError } from "@/lib/base/shared/errors";
import type { TaskFiles } from "./task";
import { MAX_TASK_FILE_CHARACTERS } from "./task-limits";

/** One of a task's text files, with plain line ends and no byte-order mark. */
export function taskText(id: string, files: TaskFiles, name: string, { mayBeEmpty = false } = {}): string {
  const content = files[name];
  if (content === undefined) throw new AppError("invalid", `${id} has no ${name}.`);
  if (typeof content !== "string" || content.includes("\0"))
    throw new AppError("invalid", `${id}/${name} is not UTF-8 text. Save it as UTF-8.`);
  const text = withLineFeeds(content).replace(/^\ufeff/, "");
  if (text.length > MAX_TASK_FILE_CHARACTERS)
    throw new AppError("too_large", `${id}/${name} has more than ${MAX_TASK_FILE_CHARACTERS} characters.`);
  if (!mayBeEmpty && text.trim() === "") throw new AppError("invalid", `${id}/${name} is empty.`);
  return text;
}

import { AppError } from "@/lib/base/shared/errors";
import type { StudyFiles } from "../../draft/draft";
import { adminApi } from "../../shared/browser/api";
import { sizeProblem } from "../study-size";

/** Saves a version, or with `dryRun` asks what saving would mean. */
export async function sendStudy<Answer>(
  files: StudyFiles,
  options: { basedOn: number } | { dryRun: true },
): Promise<Answer> {
  // The server would hang up in the middle of the upload, which a browser reports as a network failure.
  const problem = sizeProblem(files);
  if (problem) throw new AppError("too_large", problem);
  return adminApi.json<Answer>("/studies", { body: { ...files, ...options } });
}

import type { Services } from "@/lib/base/services/services";
import { isAppError } from "@/lib/base/shared/errors";
import { jsonLinesResponse } from "@/lib/base/shared/json-lines";
import { importProject } from "@/lib/definitions/tasks/server/import-project";
import { importTasks } from "@/lib/definitions/tasks/server/import-tasks";
import type { ImportLine } from "@/lib/definitions/tasks/task-check";
import type { ImportRequest } from "../import-request";

/** Checks a file's or a folder's tasks one by one and saves nothing. It stops when the researcher hangs up. */
export function streamTaskImport({ grader, env, log }: Services, source: ImportRequest): Response {
  return jsonLinesResponse<ImportLine>(async (write, left) => {
    try {
      const imported =
        "project" in source
          ? await importProject({ grader, env }, source.project)
          : await importTasks(grader, source, (checking) => {
              left.throwIfAborted();
              write({ checking });
            });
      write({ imported });
    } catch (error) {
      if (!isAppError(error) && !left.aborted) log.error({ err: error }, "importing tasks failed");
      write({
        error: isAppError(error)
          ? error.message
          : "Something went wrong on the server. Nothing was imported.",
      });
    }
  });
}

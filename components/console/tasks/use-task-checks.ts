"use client";

import { useState } from "react";
import { messageOf } from "@/lib/base/shared/errors";
import type { TaskFiles } from "@/lib/definitions/tasks/task";
import type { TaskCheck } from "@/lib/definitions/tasks/task-check";
import { sameTask } from "@/lib/research/console/draft/draft";
import { adminApi } from "@/lib/research/console/shared/browser/api";
import { useDraft } from "../draft/draft-context";

export interface TaskChecks {
  /** The result for the task as it now stands. An edit voids it. */
  of(id: string): TaskCheck | "running" | undefined;
  run(ids: string[]): Promise<void>;
}

export function useTaskChecks(): TaskChecks {
  const { tasks } = useDraft().files;
  const [results, setResults] = useState(
    new Map<string, { files?: TaskFiles; check: TaskCheck | "running" }>(),
  );
  const note = (id: string, check: TaskCheck | "running"): void =>
    setResults((earlier) => new Map(earlier).set(id, { files: tasks[id], check }));
  return {
    of(id) {
      const result = results.get(id);
      return result && sameTask(result.files, tasks[id]) ? result.check : undefined;
    },
    async run(ids) {
      for (const id of ids) note(id, "running");
      // One at a time, since participants' scores wait for the same grader.
      for (const id of ids) {
        const check = await adminApi
          .json<TaskCheck>("/tasks/check", { body: { id, files: tasks[id] } })
          .catch((error: unknown) => ({
            solution: null,
            starter: null,
            problems: [messageOf(error)],
            warnings: [],
          }));
        note(id, check);
      }
    },
  };
}

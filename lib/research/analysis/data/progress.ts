import { groupBy } from "@/lib/base/shared/group-by";
import { parseStage } from "@/lib/participant/protocol/stages";
import type { Attempt } from "./dataset";
import type { Sample } from "./sample";

export type Progress = "not_begun" | "running" | "over";

/** Tells how far an attempt's participant is with its period. Only in one that is over can an unopened task score 0. */
export function periodProgress({ attempts, tables }: Sample): (attempt: Attempt) => Progress {
  // Between two tasks no attempt is in progress, so only the stage shows that more are to come.
  const current = new Set(
    (tables.participants ?? []).flatMap(({ participant_id, status, stage }) => {
      const { kind, period, position } = parseStage(stage ?? "");
      const isAtTasks = kind === "instructions" || position !== null;
      return status === "active" && isAtTasks ? keyOf({ participant_id, period }) : [];
    }),
  );
  const progress = new Map<string, Progress>();
  for (const [key, rows] of groupBy(attempts, keyOf)) {
    const begun = rows.some((row) => row.status !== "not_reached");
    const running = current.has(key) || rows.some((row) => row.status === "in_progress");
    progress.set(key, begun ? (running ? "running" : "over") : "not_begun");
  }
  return (attempt) => progress.get(keyOf(attempt)) ?? "not_begun";
}

function keyOf({ participant_id, period }: { participant_id: string; period: number | null }): string {
  return `${period} ${participant_id}`;
}

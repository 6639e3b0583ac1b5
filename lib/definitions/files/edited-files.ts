import type { LoggedEvent } from "@/lib/definitions/events/event";
import { byKey, isOwnEdit } from "./edits";
import { pathOf } from "./files";

/**
 * Takes a project's log apart: for each file that the participant edited, the log that it would have as a one-file task, under its
 * last name. Every log has the runs. The file that was edited last comes last.
 */
export function editedFiles(events: readonly LoggedEvent[]): Map<string, LoggedEvent[]> {
  const logs = new Map<string, { events: LoggedEvent[]; editedAt: number }>();
  const add = (path: string, event: LoggedEvent, editedAt = logs.get(path)?.editedAt ?? -1): void => {
    const own = logs.get(path)?.events ?? [];
    own.push(event);
    logs.set(path, { events: own, editedAt });
  };
  const runs: LoggedEvent[] = [];
  for (const [index, event] of events.toSorted(byKey).entries()) {
    const { time, attempt, stream, seq } = event;
    const snapshot = (code: string): LoggedEvent => ({ type: "snapshot", code, time, attempt, stream, seq });
    if (event.type === "run_started") runs.push(event);
    if (event.type === "snapshot")
      for (const [path, code] of Object.entries(event.files ?? {})) add(path, snapshot(code));
    if (event.type === "file_created") add(event.path, snapshot(event.code));
    if (event.type === "edits")
      add(pathOf(event), { ...event, path: undefined }, isOwnEdit(event) ? index : undefined);
    if (event.type === "file_renamed") {
      logs.set(event.path, logs.get(event.from) ?? { events: [], editedAt: -1 });
      logs.delete(event.from);
    }
  }
  const edited = [...logs]
    .filter(([, { editedAt }]) => editedAt >= 0)
    .sort(([, a], [, b]) => a.editedAt - b.editedAt);
  return new Map(edited.map(([path, log]) => [path, [...log.events, ...runs]]));
}

import { groupBy } from "@/lib/base/shared/group-by";
import type { ClientEvent, TimedEvent } from "@/lib/definitions/events/event";
import { changesBetween } from "@/lib/definitions/files/changes-between";
import type { MainTable, SnapRow } from "./progsnap2-rows";
import { cappedClock, type Trace, type TraceSource } from "./trace";

type Activity = NonNullable<SnapRow["activity"]> & { time: number };

/** Takes no row, so that it cannot see a label. */
function eventsOf(activities: Activity[]): TimedEvent[] {
  const events: TimedEvent[] = [];
  let code: string | null = null;
  for (const { time, code: next, run } of activities) {
    const add = (event: ClientEvent): number => events.push({ ...event, time, attempt: "exercise" });
    if (next !== null && next !== code) {
      if (code === null) add({ type: "snapshot", code: next });
      else add({ type: "edits", origin: "typed", steps: [[0, ...changesBetween(code, next)]], checksum: 0 });
      code = next;
    }
    if (!run) continue;
    // One press of Run often fills several rows: a test or a compiler message each. Its first fault stands.
    const last = events.at(-1);
    if (last?.type === "run_finished" && last.time === time) {
      if (last.outcome !== "ok") continue;
      events.pop();
    }
    const { outcome, message } = run;
    const error = outcome === "error" ? { type: "Error", message, line: null } : null;
    add({ type: "run_finished", run: "run", outcome, error, output: [], truncated: false, durationMs: 0 });
  }
  return events;
}

function traceOf(unsorted: SnapRow[], labelled: boolean): Trace[] {
  const rows = unsorted.toSorted((a, b) => a.time - b.time || a.order - b.order);
  const activities = rows.flatMap(({ time, activity }) => (activity ? { ...activity, time } : []));
  const [first] = rows;
  if (!first || activities.length === 0) return [];
  const { person } = first;
  const clock = cappedClock(activities.map(({ time }) => time));
  const timed = activities.map((activity) => ({ ...activity, time: clock(activity.time) }));
  const end = timed.at(-1)?.time ?? 0;
  const labels = rows.flatMap(({ time, label }) => (label ? { time: clock(time), action: label } : []));
  return [
    {
      work: { person, events: eventsOf(timed), end },
      reference: { person, end, labels, reviewed: labelled ? [[0, end]] : [] },
    },
  ];
}

/** One person under two spellings would be tuned on and scored as two. */
function spellingNotes(rows: SnapRow[]): string[] {
  const plain = (id: string): string => id.normalize("NFKC").toLowerCase().replace(/\.$/, "");
  return [...groupBy([...new Set(rows.map(({ person }) => person))], plain).values()]
    .filter((ids) => ids.length > 1)
    .map((ids) => ids.map((id) => JSON.stringify(id)).join(" and "))
    .map(
      (ids) =>
        `SubjectID ${ids} count as different people. If they are the same person, use the same spelling.`,
    );
}

/** A trace for each person's work on each exercise. */
export function progSnap2Source({ rows, labelled, hasRunResults }: MainTable): TraceSource {
  const exercises = [...groupBy(rows, (row) => row.exercise)].sort(([a], [b]) => (a < b ? -1 : 1));
  const traces = exercises.flatMap(([, exercise]) => traceOf(exercise, labelled));
  return {
    format: "progsnap2",
    notes: [
      ...spellingNotes(rows),
      ...(hasRunResults
        ? []
        : ["No run has a result, so each counts as clean and the error trigger never fires."]),
    ],
    traces: () => traces,
  };
}

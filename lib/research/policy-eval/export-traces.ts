import type { LoggedEvent, TimedEvent } from "@/lib/definitions/events/event";
import { byKey, unpackEdits } from "@/lib/definitions/files/edits";
import { FILE_EVENTS, type Files, reduceFiles, textOf } from "@/lib/definitions/files/files";
import type { Evidence, Suggestion } from "@/lib/definitions/study/schema/suggestion";
import { ownLabels } from "./own-labels";
import { conductOf } from "./replay";
import { cappedClock, GAP_CAP_MS, type Label, type Labeller, lineKey, type Trace } from "./trace";

/** What the participant did that any condition could have met. The rest answers the assistant they had. */
const WORK = new Set<TimedEvent["type"]>([
  ...FILE_EVENTS,
  "file_opened",
  "files_searched",
  "feedback_opened",
  "feedback_closed",
  "cursor_moved",
  "run_started",
  "run_finished",
  "focus_changed",
  "chat_typed",
  "chat_sent",
  "chat_retried",
  "chat_replied",
  "chat_cleared",
  "agent_steered",
  "attempt_closed",
]);

/** One participant's attempts under one condition, with their labels at the server's times. */
export interface ExportedPeriod {
  person: string;
  condition: string;
  attempts: Map<string, Label[]>;
}

const squeezed = (text: string): string => text.replace(/\s+/g, "");

/** The lines of code that an insight cites. One quote that does not stand in its lines voids them all. */
function citedLines(evidence: Evidence[], files: Files): number[] {
  const cited = new Set<number>();
  for (const { source, path, startLine, endLine = startLine, quote } of evidence) {
    if (source !== "code" || !startLine || !endLine) continue;
    const lines = textOf(files, path).split("\n");
    const text = lines.slice(startLine - 1, endLine).join("");
    if (endLine > lines.length || !squeezed(text).includes(squeezed(quote))) return [];
    for (let line = startLine; line <= endLine; line++) cited.add(lineKey(line, path));
  }
  return [...cited];
}

/** By batch, the lines that each shown insight cited, checked against the code as the model was sent it. */
function insightsShown(events: TimedEvent[]): Map<string, number[][]> {
  const sent = new Map<string, Files>();
  const insights = new Map<string, number[][]>();
  const isInsight = ({ action, evidence }: Suggestion): boolean =>
    action !== undefined || evidence.length > 0;
  let files: Files = {};
  for (const event of events) {
    files = reduceFiles(files, event);
    if (event.type === "batch_requested") sent.set(event.batch, files);
    if (event.type !== "batch_shown") continue;
    const cards = event.suggestions.filter(isInsight);
    insights.set(
      event.batch,
      cards.map(({ evidence }) => citedLines(evidence, sent.get(event.batch) ?? {})),
    );
  }
  return insights;
}

/** The trace of one period, from all of its participant's events. Null if no page ever opened it. */
export function periodTrace(
  { person, condition, attempts }: ExportedPeriod,
  log: LoggedEvent[],
  labeller: Labeller = "researcher",
): Trace | null {
  const own = log.filter(({ attempt }) => attempt !== null && attempts.has(attempt)).sort(byKey);
  const start = own.find(({ type }) => type === "snapshot")?.time;
  if (start === undefined) return null;
  const stop = own.findLast(({ type }) => type === "attempt_closed");
  const lastOpened = own.findLast(({ type }) => type === "snapshot")?.attempt;
  const until = stop && stop.attempt === lastOpened ? stop.time : Number.POSITIVE_INFINITY;
  const events = [...unpackEdits(own)]
    .filter(({ time }) => start <= time && time <= until)
    .sort((a, b) => a.time - b.time);

  const done = events.filter(({ type }) => WORK.has(type));
  const clock = cappedClock(done.map(({ time }) => time));
  const work = done.map((event) => ({ ...event, time: clock(event.time) }));
  const end = work.at(-1)?.time ?? 0;

  // What the assistant did in the cut part of a long gap is cut with it.
  let workedAt = start;
  const kept = events.filter(({ type, time }) => {
    if (WORK.has(type)) workedAt = time;
    return time - workedAt <= GAP_CAP_MS && clock(time) <= end;
  });
  const conduct = conductOf(kept);
  const insights = insightsShown(events);
  const interruptions = conduct.interruptions.map((shown) => ({
    ...shown,
    time: clock(shown.time),
    insights: insights.get(shown.batch ?? ""),
  }));

  const labelled = [...attempts].filter(([, labels]) => labels.length > 0);
  const reviewed = labelled.flatMap(([id]): [number, number][] => {
    const times = work.filter(({ attempt }) => attempt === id).map(({ time }) => time);
    return times.length > 0 ? [[times[0] ?? 0, times.at(-1) ?? 0]] : [];
  });
  const labels = labelled.flatMap(([, some]) => some.map((label) => ({ ...label, time: clock(label.time) })));
  return {
    work: { person, events: work, end },
    reference: {
      person,
      end,
      labels: labels.sort((a, b) => a.time - b.time),
      reviewed: reviewed.sort((a, b) => a[0] - b[0]),
      ...(labeller === "participant" && ownLabels(events, clock)),
    },
    recorded: { condition, conduct: { ...conduct, interruptions } },
  };
}

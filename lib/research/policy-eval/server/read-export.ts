import { z } from "zod";
import { parseCsv } from "@/lib/base/input/csv";
import { AppError } from "@/lib/base/shared/errors";
import { eventSchema, type LoggedEvent } from "@/lib/definitions/events/event";
import { repairLog } from "@/lib/definitions/events/repair-log";
import { upgradeEvent } from "@/lib/definitions/events/upgrade";
import { actionSchema } from "@/lib/definitions/study/schema/suggestion";
import { eventEnvelopeSchema } from "@/lib/research/export/event-line";
import { listParticipants } from "@/lib/research/export/server/list-participants";
import type { OpenExport } from "@/lib/research/export/server/open-export";
import { type ExportedPeriod, periodTrace } from "../export-traces";
import { type Labeller, lineKey, participantNotes, type Trace, type TraceSource } from "../trace";

export const EVENTS_FILE = "events.jsonl";
const QUESTIONS_FILE = "moment_questions.csv";
const MAX_TABLE_BYTES = 100_000_000;

const id = z.string().min(1, "is empty");
const word = z.string().toLowerCase();
const line = z
  .string()
  .transform((text) => (text === "" ? undefined : Number(text)))
  .pipe(z.int().positive().optional());

const attemptSchema = z.object({
  participant_id: id,
  attempt_id: id,
  condition: id,
  period: id,
  mode: word.default("live"),
  excluded: word.pipe(z.enum(["true", "false", "1", "0", ""])).default(""),
});
const labelSchema = z.object({
  attempt_id: id,
  time: z.iso.datetime({ offset: true, error: "write it as in 2025-03-14T09:30:00Z" }).transform(Date.parse),
  action: word.pipe(z.enum([...actionSchema.options, "silence"])),
  path: z.string().optional(),
  start_line: line.optional(),
  end_line: line.optional(),
});
const answerSchema = z.object({ answer: z.string() });
const keySchema = eventEnvelopeSchema
  .pick({
    participant: true,
    stream: true,
    seq: true,
    time: true,
    attempt: true,
  })
  .extend({ receivedAt: z.int().optional() });

const typedSchema = z.looseObject({ type: z.string() });

type Received = LoggedEvent & { receivedAt: number };

function parseAt<Schema extends z.ZodType>(schema: Schema, value: unknown, place: string): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new AppError("invalid", `${place}: ${issue?.path.join(".")}: ${issue?.message}.`);
}

async function readTable<Schema extends z.ZodObject>(
  files: OpenExport,
  file: string,
  schema: Schema,
): Promise<z.output<Schema>[]> {
  const required = Object.keys(schema.shape).filter(
    (key) => !z.safeParse(schema.shape[key], undefined).success,
  );
  const { rows } = parseCsv(await files.text(file, MAX_TABLE_BYTES), { file, required });
  return rows.map(({ row, cells }) => {
    const trimmed = Object.fromEntries(Object.entries(cells).map(([key, text]) => [key, text.trim()]));
    return parseAt(schema, trimmed, `${file}: row ${row}`);
  });
}

function parseJson(text: string, place: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new AppError("invalid", `${place} is not JSON. Each line must hold one whole event.`);
  }
}

/** One participant's events at a time, which is how the export groups them. */
async function* participantLogs(files: OpenExport): AsyncIterable<[string, Received[]]> {
  const finished = new Set<string>();
  let current: [string, Received[]] | null = null;
  let number = 0;
  for await (const text of files.lines(EVENTS_FILE)) {
    const place = `${EVENTS_FILE}: line ${++number}`;
    if (text.trim() === "") continue;
    const json = parseJson(text.trim(), place);
    const { participant, ...key } = parseAt(keySchema, json, place);
    if (current?.[0] !== participant) {
      if (current) yield current;
      if (finished.has(participant))
        throw new AppError("invalid", `${place}: keep each participant's events together.`);
      finished.add(participant);
      current = [participant, []];
    }
    const event = parseAt(eventSchema, upgradeEvent(parseAt(typedSchema, json, place)), place);
    current[1].push({ ...event, ...key, receivedAt: key.receivedAt ?? key.time });
  }
  if (current) yield current;
}

/** The researcher's labels, unless there are none and participants answered in the moment. */
async function chooseLabeller(files: OpenExport, hasLabels: boolean, asked?: Labeller): Promise<Labeller> {
  if (asked === "researcher" || (hasLabels && !asked)) return "researcher";
  const questions = files.has(QUESTIONS_FILE) ? await readTable(files, QUESTIONS_FILE, answerSchema) : [];
  if (questions.some(({ answer }) => answer !== "")) return "participant";
  if (asked)
    throw new AppError("invalid", "No participant in this export answered a question in the moment.");
  return "researcher";
}

/** A trace for each period of each participant who is not excluded. */
export async function readExport(files: OpenExport, labelledBy?: Labeller): Promise<TraceSource> {
  const all = await readTable(files, "attempts.csv", attemptSchema);
  const attempts = all.filter(({ excluded }) => excluded !== "true" && excluded !== "1");
  const labels = new Map(all.map(({ attempt_id }) => [attempt_id, [] as Trace["reference"]["labels"]]));
  for (const row of files.has("labels.csv") ? await readTable(files, "labels.csv", labelSchema) : []) {
    const { attempt_id, time, action, start_line: first, end_line: last = first } = row;
    const ofAttempt = labels.get(attempt_id);
    if (!ofAttempt)
      throw new AppError("invalid", `labels.csv names attempt "${attempt_id}", which attempts.csv lacks.`);
    ofAttempt.push({
      time,
      action,
      ...(first &&
        last && {
          lines: [lineKey(Math.min(first, last), row.path), lineKey(Math.max(first, last), row.path)],
        }),
    });
  }

  const hasLabels = [...labels.values()].some((own) => own.length > 0);
  const labeller = await chooseLabeller(files, hasLabels, labelledBy);

  const periods = new Map<string, (ExportedPeriod & { period: string })[]>();
  for (const { participant_id: person, attempt_id, condition, period } of attempts) {
    const own = periods.get(person) ?? [];
    let entry = own.findLast((other) => other.period === period);
    // A policy starts afresh where the condition changes by task.
    if (entry?.condition !== condition) {
      entry = { person, period, condition, attempts: new Map() };
      own.push(entry);
    }
    entry.attempts.set(attempt_id, labels.get(attempt_id) ?? []);
    periods.set(person, own);
  }

  const modes = [...new Set(attempts.map(({ mode }) => mode))].filter((mode) => mode !== "live");
  const listed = await listParticipants(files);
  const damaged = new Set(
    listed.flatMap(({ id, logProblems }) => (logProblems && periods.has(id) ? id : [])),
  );
  return {
    format: "interject",
    // An older export does not list its damage, which is then found as the traces are read.
    get notes() {
      return [
        ...(modes.length > 0
          ? [`This is not all live data: it has ${modes.join(" and ")} participants.`]
          : []),
        ...participantNotes(attempts.length < all.length, [...damaged]),
        ...(labeller === "participant"
          ? [
              "The labels are the participants' own answers in the moment. Only the 30 s around each one are scored.",
            ]
          : []),
        "A row marked as recorded is what that condition really did, over its own periods only.",
      ];
    },
    async *traces() {
      for await (const [person, stored] of participantLogs(files)) {
        const { events, faults } = repairLog(stored);
        for (const period of periods.get(person) ?? []) {
          if (faults.length > 0) damaged.add(person);
          const trace = periodTrace(period, events, labeller);
          if (trace) yield trace;
        }
      }
    },
  };
}

import { type RunResult, textOn } from "@/lib/base/python/run-result";
import type { Score } from "@/lib/base/python/score";
import type { EventOf, TimedEvent } from "@/lib/definitions/events/event";
import type { Change, Origin } from "@/lib/definitions/events/types/workspace";
import { isOwnEdit } from "@/lib/definitions/files/edits";
import { type Code, codeAsText, codeIn, type Files, MAIN_FILE } from "@/lib/definitions/files/files";
import { codeStates } from "@/lib/definitions/files/rebuild-code";
import type { AttemptLog } from "@/lib/research/authorship/follow-code";
import { interactionReader } from "../derive/interaction";
import type { MainRow } from "./columns";
import type { CodeReference, Moment } from "./moment";
import { submitMoments, visibleTestMoments } from "./test-events";

const FILE_EVENT_TYPES: Partial<Record<TimedEvent["type"], string>> = {
  snapshot: "File.Open",
  file_created: "File.Create",
  file_renamed: "File.Rename",
  file_deleted: "File.Delete",
};
const PAUSE_MS = 1000;

const EDIT_TYPES: Record<Exclude<Origin, "typed">, string> = {
  paste: "Paste",
  own_paste: "Paste",
  assistant_paste: "X-AssistantPaste",
  preview: "X-Preview",
  autocomplete: "X-Autocomplete",
  undo: "Undo",
  redo: "Redo",
  reset: "Reset",
  agent: "X-Agent",
  agent_undo: "Undo",
};

export interface ProgSnapAttempt extends AttemptLog {
  id: string;
  status: string;
  openedAt: number;
  graded: { score: Score; code: Code } | null;
  submissions: { number: number; time: number; score: Score | null; code: Code }[];
  /** The file that Run runs. */
  entry: string;
  referTo(code: Code, state?: number): CodeReference;
}

export function attemptMoments(attempt: ProgSnapAttempt): Moment[] {
  const read = interactionReader();
  const ends = new Map(attempt.events.filter((e) => e.type === "run_finished").map((end) => [end.run, end]));
  const activity = attempt.events
    .toSorted((a, b) => a.time - b.time)
    .flatMap((event): Moment[] => {
      const interaction = read(event);
      if (event.type === "run_started")
        return event.cause === "tests" ? [] : compileMoments(event.time, ends.get(event.run), attempt.entry);
      if (!interaction || event.type === "submitted") return toolMoments(event);
      const row = {
        EventType: `X-Interaction.${interaction.kind}`,
        "X-Target": interaction.target,
        "X-Detail":
          event.type === "chat_sent" || event.type === "agent_steered" ? event.text : interaction.detail,
      };
      return [{ time: event.time, row }];
    });
  const submitted = attempt.submissions.flatMap(({ number, time, score, code }) =>
    submitMoments({
      time,
      id: `${attempt.id}.${number}`,
      detail: "feedback",
      code: attempt.referTo(code),
      score,
    }),
  );
  const others = [...activity, ...submitted].sort((a, b) => a.time - b.time);
  const { moments, finalCode } = editMoments(attempt, others);
  const middle = [...moments, ...others].sort((a, b) => a.time - b.time);
  const project = { ProjectID: attempt.id };
  const start = Math.min(attempt.openedAt, middle[0]?.time ?? Infinity);
  const opening = {
    time: start,
    code: attempt.referTo(attempt.starter),
    row: { EventType: "Project.Open", ...project },
  };
  if (attempt.closedAt === null) return [opening, ...middle];
  const time = Math.max(attempt.closedAt, middle.at(-1)?.time ?? start);
  const closing = { EventType: "Project.Close", ...project, "X-Detail": attempt.status };
  return [
    opening,
    ...middle,
    ...scoreMoments(attempt, time),
    { time, code: attempt.referTo(finalCode), row: closing },
  ];
}

/** A code state for every keystroke would dwarf the rest, so edits are summed up until a pause or another event. */
function editMoments(
  attempt: ProgSnapAttempt,
  activity: readonly Moment[],
): { moments: Moment[]; finalCode: Code } {
  const moments: Moment[] = [];
  let [passed, count, inTime] = [0, 0, attempt.starter];
  let open: { time: number; row: MainRow; code: Files; state: number } | undefined;
  const close = (): void => {
    if (open) moments.push({ time: open.time, row: open.row, code: attempt.referTo(open.code, open.state) });
  };
  for (const { files: code, path, time, source, edit } of codeStates(attempt.events)) {
    if (attempt.closedAt === null || time <= attempt.closedAt) inTime = code;
    const passedBefore = passed;
    while ((activity[passed]?.time ?? Infinity) < time) passed++;
    const EditType = edit && editType(edit.event.origin, edit.changes);
    const continues =
      edit &&
      open?.row.EditType === EditType &&
      open?.row.CodeStateSection === path &&
      time - (open?.time ?? 0) < PAUSE_MS &&
      passed === passedBefore;
    const keystrokes = continues ? Number(open?.row["X-Keystrokes"]) + 1 : 1;
    if (!continues) close();
    const row = edit
      ? {
          EventType: "File.Edit",
          CodeStateSection: path,
          EventInitiator: isOwnEdit(edit.event) ? "UserDirectAction" : "ToolReaction",
          EditType,
          "X-Keystrokes": keystrokes,
        }
      : {
          EventType: FILE_EVENT_TYPES[source.type],
          CodeStateSection: source.type === "file_renamed" ? source.from : path,
          ...(source.type === "file_renamed" && { DestinationCodeStateSection: path }),
        };
    open = { time, row, code, state: count++ };
  }
  close();
  return { moments, finalCode: attempt.handedIn ?? inTime };
}

function editType(origin: Origin, changes: readonly Change[]): string {
  if (origin !== "typed") return EDIT_TYPES[origin];
  if (changes.every(([, deleted]) => deleted === 0)) return "Insert";
  return changes.every(([, , inserted]) => inserted === "") ? "Delete" : "Replace";
}

function toolMoments(event: TimedEvent): Moment[] {
  const shown = (category: string, type: string, message: string, target: string): Moment => ({
    time: event.time,
    row: {
      EventType: "Intervention",
      EventInitiator: "ToolReaction",
      InterventionCategory: category,
      InterventionType: type,
      InterventionMessage: message || "(empty)",
      "X-Target": target,
    },
  });
  switch (event.type) {
    case "batch_shown":
      return event.suggestions.map(({ id, type, title, code, explanation }) =>
        shown("Hint", `suggestion: ${type}`, [title, code, explanation].filter(Boolean).join("\n\n"), id),
      );
    case "chat_replied":
      return event.text === "" ? [] : [shown("Feedback", "reply", event.text, event.message)];
    case "preview_shown":
      return [shown("CodeChange", "preview", codeAsText(codeIn(event)), event.preview)];
    case "completion_shown":
      return [shown("CodeChange", "completion", event.text, event.completion)];
    case "agent_planned":
      return [shown("Hint", "plan", event.text, event.turn)];
    case "agent_proposed":
      return event.changes.map(({ id, edits }) =>
        shown("CodeChange", `agent: ${event.path}`, edits.map(([, , text]) => text).join("\n"), id),
      );
    case "file_opened":
      return [{ time: event.time, row: { EventType: "File.Focus", CodeStateSection: event.path } }];
    case "run_finished":
      return event.tests ? visibleTestMoments(event) : runMoments(event);
    default:
      return [];
  }
}

/** Whether the run's code did not compile. A program that runs can raise a SyntaxError too, itself or through `eval`. */
function failedToCompile({ error, output }: RunResult): boolean {
  if (!error || !/^(Syntax|Indentation|Tab)Error$/.test(error.type)) return false;
  const traceback = textOn("stderr", output);
  const raisedByProgram =
    traceback.includes("Traceback (most recent call last):") && /\braise\b/.test(traceback);
  return !raisedByProgram && !/\(<\w+>, line \d+\)$/.test(error.message);
}

/**
 * Measures such as the Error Quotient compare each compile with the next, so those that succeed need rows too.
 * They are timed at the run's start, which gives them the code that ran even if typing went on.
 */
function compileMoments(time: number, end: RunResult | undefined, entry: string): Moment[] {
  if (!end || failedToCompile(end)) return [];
  const neverBegan = (end.outcome === "stopped" || end.outcome === "crashed") && end.durationMs === 0;
  return neverBegan
    ? []
    : [{ time, row: { EventType: "Compile", CodeStateSection: entry, CompileResult: "Success" } }];
}

function runMoments(event: EventOf<"run_finished">): Moment[] {
  const { time, run, outcome, error } = event;
  const results = {
    ok: "Success",
    error: "Error",
    crashed: "Error",
    time_limit: "Timeout",
    stopped: "Timeout",
  };
  const row = {
    EventType: "Run.Program",
    ExecutionID: run,
    ExecutionResult: results[outcome],
    "X-Detail": error && `${error.type}: ${error.message}`,
  };
  if (!error || !failedToCompile(event)) return [{ time, row }];
  const file = { CodeStateSection: error.path ?? MAIN_FILE };
  const diagnostic = {
    EventType: "Compile.Error",
    ...file,
    CompileMessageType: error.type,
    CompileMessageData: error.message || error.type,
    SourceLocation: `Text:${error.line ?? 1}`,
  };
  return [
    { time, row: { EventType: "Compile", ...file, CompileResult: "Error" } },
    { time, row: diagnostic, child: true },
    { time, row },
  ];
}

function scoreMoments({ id, status, graded, handedIn, referTo }: ProgSnapAttempt, time: number): Moment[] {
  if (!graded && status !== "submitted") return [];
  const code = graded?.code ?? handedIn;
  return submitMoments({
    time,
    id,
    detail: status,
    code: code === null ? undefined : referTo(code),
    score: graded?.score ?? null,
  });
}

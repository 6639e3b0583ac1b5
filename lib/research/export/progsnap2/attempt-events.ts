import { type RunResult, textOn } from "@/lib/base/python/run-result";
import type { Score } from "@/lib/base/python/score";
import type { EventOf, TimedEvent } from "@/lib/definitions/events/event";
import type { Change, Origin } from "@/lib/definitions/events/types/workspace";
import { codeStates } from "@/lib/definitions/files/rebuild-code";
import type { AttemptLog } from "@/lib/research/authorship/follow-code";
import { interactionReader } from "../derive/interaction";
import type { MainRow } from "./columns";

const FILE = { CodeStateSection: "main.py" };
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
};

/** A state of the code. One from the log is kept as its number, because all their texts together can be gigabytes. */
export interface CodeReference {
  hash: string;
  source: string | number;
}

/** A row of the main table before it is numbered. */
export interface Moment {
  time: number;
  row: MainRow;
  /** The code after it, where it is not that of the row before. */
  code?: CodeReference;
  /** Its parent is the row before. */
  child?: boolean;
}

export interface ProgSnapAttempt extends AttemptLog {
  id: string;
  status: string;
  openedAt: number;
  graded: { score: Score; code: string } | null;
  referTo(code: string, state?: number): CodeReference;
}

export function attemptMoments(attempt: ProgSnapAttempt): Moment[] {
  const read = interactionReader();
  const ends = new Map(attempt.events.filter((e) => e.type === "run_finished").map((end) => [end.run, end]));
  const activity = attempt.events
    .toSorted((a, b) => a.time - b.time)
    .flatMap((event): Moment[] => {
      const interaction = read(event);
      if (event.type === "run_started") return compileMoments(event.time, ends.get(event.run));
      if (!interaction) return toolMoments(event);
      const row = {
        EventType: `X-Interaction.${interaction.kind}`,
        "X-Target": interaction.target,
        "X-Detail": event.type === "chat_sent" ? event.text : interaction.detail,
      };
      return [{ time: event.time, row }];
    });
  const { moments, finalCode } = editMoments(attempt, activity);
  const middle = [...moments, ...activity].sort((a, b) => a.time - b.time);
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
): { moments: Moment[]; finalCode: string } {
  const moments: Moment[] = [];
  let [passed, count, inTime] = [0, 0, attempt.starter];
  let open: { time: number; row: MainRow; code: string; state: number } | undefined;
  const close = (): void => {
    if (open) moments.push({ time: open.time, row: open.row, code: attempt.referTo(open.code, open.state) });
  };
  for (const { code, time, edit } of codeStates(attempt.events)) {
    if (attempt.closedAt === null || time <= attempt.closedAt) inTime = code;
    const passedBefore = passed;
    while ((activity[passed]?.time ?? Infinity) < time) passed++;
    const EditType = edit && editType(edit.event.origin, edit.changes);
    const continues =
      edit &&
      open?.row.EditType === EditType &&
      time - (open?.time ?? 0) < PAUSE_MS &&
      passed === passedBefore;
    const keystrokes = continues ? Number(open?.row["X-Keystrokes"]) + 1 : 1;
    if (!continues) close();
    const row = edit
      ? {
          EventType: "File.Edit",
          ...FILE,
          EventInitiator: "UserDirectAction",
          EditType,
          "X-Keystrokes": keystrokes,
        }
      : { EventType: "File.Open", ...FILE };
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
      return [shown("CodeChange", "preview", event.code, event.preview)];
    case "completion_shown":
      return [shown("CodeChange", "completion", event.text, event.completion)];
    case "run_finished":
      return runMoments(event);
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
function compileMoments(time: number, end: RunResult | undefined): Moment[] {
  if (!end || failedToCompile(end)) return [];
  const neverBegan = (end.outcome === "stopped" || end.outcome === "crashed") && end.durationMs === 0;
  return neverBegan ? [] : [{ time, row: { EventType: "Compile", ...FILE, CompileResult: "Success" } }];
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
  const diagnostic = {
    EventType: "Compile.Error",
    ...FILE,
    CompileMessageType: error.type,
    CompileMessageData: error.message || error.type,
    SourceLocation: `Text:${error.line ?? 1}`,
  };
  return [
    { time, row: { EventType: "Compile", ...FILE, CompileResult: "Error" } },
    { time, row: diagnostic, child: true },
    { time, row },
  ];
}

function scoreMoments({ id, status, graded, handedIn, referTo }: ProgSnapAttempt, time: number): Moment[] {
  const submit = { EventType: "Submit", ExecutionID: id, "X-Detail": status };
  if (!graded)
    return status === "submitted"
      ? [{ time, code: handedIn === null ? undefined : referTo(handedIn), row: submit }]
      : [];
  const { passed, total, subtasks } = graded.score;
  const tests = subtasks.flatMap((subtask) =>
    subtask.tests.map((test) => ({
      EventType: "Run.Test",
      ExecutionID: id,
      TestID: `${subtask.id}.${test.name}`,
      ExecutionResult: test.passed ? "Success" : "TestFailed",
      Score: Number(test.passed),
    })),
  );
  return [
    { time, code: referTo(graded.code), row: { ...submit, Score: total > 0 ? passed / total : null } },
    ...tests.map((row) => ({ time, row })),
  ];
}

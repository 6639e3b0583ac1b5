import type { Score } from "@/lib/base/python/score";
import type { Grader } from "@/lib/base/python/server/grader";
import type { LoggedEvent } from "@/lib/definitions/events/event";
import { editedFiles } from "@/lib/definitions/files/edited-files";
import { type Code, type Files, sameCode } from "@/lib/definitions/files/files";
import type { Task } from "@/lib/definitions/tasks/task";
import { finishedStates } from "../finished-states";

/** How many states are held in memory, and tried, at a time. */
const WINDOW = 250;

/** An attempt at one moment. */
export interface Work {
  /** The code as it stood then. */
  stood: Code;
  events: readonly LoggedEvent[];
  until: number;
}

export type Tally = Pick<Score, "passed" | "total" | "parses">;

/** As much of a grader as scoring unfinished work needs. */
export interface TallyingGrader<Result extends Tally> extends Pick<Grader, "firstThatParses"> {
  grade(task: Task, code: Code): Promise<Result>;
}

export interface FairScore<Result> {
  /** The code that earned the score. */
  code: Code;
  score: Result;
  passedAsStood: number;
}

/**
 * Scores work that may stop in the middle of a line. The score is the better of two: the code as it stood, and the
 * last state that parses from before the unfinished edit began.
 */
export async function scoreUnsubmitted<Result extends Tally>(
  grader: TallyingGrader<Result>,
  task: Task,
  work: Work,
): Promise<FairScore<Result>> {
  const score = await grader.grade(task, work.stood);
  const asStood = { code: work.stood, score, passedAsStood: score.passed };
  if (score.passed === score.total) return asStood;
  const { stood } = work;
  const code =
    typeof stood === "string"
      ? await lastFinishedState(grader, work)
      : await finishedFiles(grader, stood, work);
  if (code === undefined || sameCode(code, stood)) return asStood;
  const earlier = await grader.grade(task, code);
  // At 0 against 0, code that parses says more about what went wrong.
  return earlier.passed > score.passed || !score.parses ? { ...asStood, code, score: earlier } : asStood;
}

/** A project with the file that was edited last, and any that does not parse, each at its own last finished state. */
async function finishedFiles(
  grader: Pick<Grader, "firstThatParses">,
  stood: Files,
  { events, until }: Work,
): Promise<Files> {
  const files = { ...stood };
  const logs = editedFiles(events.filter(({ time }) => time <= until));
  for (const [index, [path, log]] of [...logs].entries()) {
    const text = stood[path];
    if (text === undefined || !path.endsWith(".py")) continue;
    const isLast = index === logs.size - 1;
    if (isLast || (await grader.firstThatParses([text])) < 0)
      files[path] = (await lastFinishedState(grader, { events: log, until })) ?? text;
  }
  return files;
}

/** The last state that parses and has no half-typed line. */
export async function lastFinishedState(
  grader: Pick<Grader, "firstThatParses">,
  { events, until }: Omit<Work, "stood">,
): Promise<string | undefined> {
  for (let end = Infinity; end > 0; ) {
    const window: string[] = [];
    let count = 0;
    for (const code of finishedStates(events, until)) {
      if (count === end) break;
      count += 1;
      if (window.push(code) > WINDOW) window.shift();
    }
    end = count - window.length;
    const found = window[await grader.firstThatParses(window.reverse())];
    if (found !== undefined) return found;
  }
}

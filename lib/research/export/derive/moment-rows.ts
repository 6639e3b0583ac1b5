import type { LoggedEvent } from "@/lib/definitions/events/event";
import type { Origin } from "@/lib/definitions/events/types/workspace";
import { byKey } from "@/lib/definitions/files/edits";
import {
  type LoggedMoment,
  momentsIn,
  type ScoredCheckpoint,
  windowOf,
} from "@/lib/participant/grading/checkpoints";
import type { Row, Rows } from "../tables";
import { iso, type Owner, secondsBetween, when } from "./context";

/** Taking the assistant's change is no return to typing, and only a spoken moment can lead to it. */
const NOT_KEYSTROKES: Origin[] = ["preview", "agent", "agent_undo", "reset"];

export interface MomentInput {
  owner: Owner;
  openedAt: number;
  closedAt: number | null;
  /** The attempt's, by key. */
  events: readonly LoggedEvent[];
  /** Undefined in a condition that is not randomised. */
  windowSeconds: number | undefined;
  /** The last moment that was assigned to speak in the period's earlier attempts. */
  interruptedAt: number | null;
  checkpoints: readonly ScoredCheckpoint[];
}

export function momentRows(input: MomentInput): Pick<Rows, "moments" | "moment_questions" | "progress"> {
  const questions = questionRows(input);
  return {
    moments: input.windowSeconds === undefined ? [] : drawRows(input, input.windowSeconds, questions),
    moment_questions: questions,
    progress: input.checkpoints.map(({ kind, time, seconds, moment, passed, total }, index) => ({
      number: index + 1,
      kind,
      time: iso(time),
      seconds,
      moment: moment ?? null,
      tests_passed: passed,
      tests_total: total,
      ...input.owner,
    })),
  };
}

function questionRows(input: MomentInput): Row<"moment_questions">[] {
  const { events, owner } = input;
  const ends = new Map(
    events
      .filter(
        (event) => event.type === "moment_question_answered" || event.type === "moment_question_expired",
      )
      // An answer outranks the same question expiring in a second page.
      .sort((a, b) => Number("answer" in a) - Number("answer" in b))
      .map((event) => [event.question, event]),
  );
  return events
    .filter((event) => event.type === "moment_question_shown")
    .map(({ question, moment, time }, index) => {
      const end = ends.get(question);
      const outcome = end ? ("answer" in end ? end.answer : "expired") : null;
      return {
        number: index + 1,
        moment: moment ?? null,
        outcome,
        answer: outcome === "yes" || outcome === "no" ? Number(outcome === "yes") : null,
        shown_ms: end ? end.time - time : null,
        ...owner,
        ...when(input, time),
      };
    });
}

function drawRows(
  input: MomentInput,
  windowSeconds: number,
  questions: Row<"moment_questions">[],
): Row<"moments">[] {
  const { events, closedAt, owner } = input;
  const shown = new Set(events.flatMap((event) => (event.type === "batch_shown" ? event.batch : [])));
  const packs = events
    .filter((event) => event.type === "edits")
    .filter(({ origin }) => !NOT_KEYSTROKES.includes(origin));
  const loggedUntil = closedAt ?? events.reduce((last, { time }) => Math.max(last, time), 0);
  const scores = new Map(input.checkpoints.map((point) => [`${point.kind} ${point.moment}`, point]));
  let { interruptedAt } = input;

  function scoreAt(kind: "moment" | "window_end", number: number, time: number): number | null {
    const point = scores.get(`${kind} ${number}`);
    return point?.time === time && point.passed !== null && point.total > 0
      ? (100 * point.passed) / point.total
      : null;
  }

  function secondsToKeystroke(moment: LoggedMoment, end: number): number | null {
    if (loggedUntil < end) return null;
    const pack = packs.find((event) => byKey(event, moment) > 0);
    const typedAt = pack ? pack.time + (pack.steps[0]?.[0] ?? 0) : Infinity;
    return typedAt <= end ? Math.max(0, secondsBetween(moment.time, typedAt)) : windowSeconds;
  }

  return momentsIn(events, closedAt).map((moment) => {
    const { number, time, assigned, batch } = moment;
    const { end, isCut } = windowOf(moment, windowSeconds, closedAt);
    const [before, after] = [scoreAt("moment", number, time), scoreAt("window_end", number, end)];
    const asked = questions.filter((row) => row.moment === number);
    const since = interruptedAt === null ? null : Math.max(0, secondsBetween(interruptedAt, time));
    if (assigned) interruptedAt = time;
    return {
      number,
      trigger: moment.trigger,
      available: moment.unavailable === undefined,
      unavailable_reason: moment.unavailable ?? null,
      probability: moment.probability,
      draw: moment.draw ?? null,
      assigned,
      batch_id: batch ?? null,
      shown: batch !== undefined && shown.has(batch),
      had_error: moment.hadError,
      seconds_since_interruption: since,
      pause_seconds: moment.pauseMs / 1000,
      struggle: moment.struggle,
      flow: moment.flow,
      score_before: before,
      score_gain: before === null || after === null ? null : after - before,
      window_seconds: secondsBetween(time, end),
      window_cut: isCut,
      seconds_to_keystroke: secondsToKeystroke(moment, end),
      asked: asked.length > 0,
      answer: asked.find((row) => row.answer !== null)?.answer ?? null,
      ...owner,
      ...when(input, time),
    };
  });
}

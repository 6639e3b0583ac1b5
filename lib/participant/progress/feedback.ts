import type { Score } from "@/lib/base/python/score";
import { type SubmitRules, triesAllowed } from "@/lib/definitions/study/schema/submit";
import type { Feedback, SubmissionsView } from "@/lib/participant/protocol/session-view";

/** A submission's `score` is null until it is graded, and for good if the grader failed. */
export interface Submitted {
  number: number;
  status: "queued" | "running" | "done" | "failed";
  score: Score | null;
}

export function passesAll(score: Pick<Score, "passed" | "total"> | null | undefined): boolean {
  return Boolean(score?.total) && score?.passed === score?.total;
}

export function isPending(submission: Pick<Submitted, "status"> | undefined): boolean {
  return submission?.status === "queued" || submission?.status === "running";
}

/** The one place that decides what of a score reaches a participant. */
export function feedbackOn(score: Score, { feedback }: SubmitRules): Feedback {
  const told = { allPassed: passesAll(score) };
  if (feedback === "none") return told;
  const count = { ...told, count: { passed: score.passed, total: score.total } };
  if (feedback === "count") return count;
  const failing = score.subtasks.flatMap(({ tests }) => tests).filter(({ passed }) => !passed);
  return {
    ...count,
    failing: failing.map(({ name, error }) => (feedback === "names" ? { name } : { name, message: error })),
  };
}

/** Where an attempt stands after its submissions, oldest first. A failure of the grader uses up no try. */
export function standing(rules: SubmitRules, submissions: readonly Submitted[]): SubmissionsView {
  const last = submissions.at(-1);
  const allowed = triesAllowed(rules);
  const used = submissions.filter(({ status }) => status !== "failed").length;
  const triesLeft = allowed === null ? null : allowed - used;
  const isFinal = last?.status === "done" && (passesAll(last.score) || triesLeft === 0);
  return {
    triesLeft,
    isFinal,
    mayFinish: isFinal || last?.status === "failed" || (last?.status === "done" && !rules.untilPassed),
    last: last
      ? {
          number: last.number,
          pending: isPending(last),
          feedback: last.score && feedbackOn(last.score, rules),
        }
      : null,
  };
}

import { characters } from "@/lib/research/authorship/authors";
import type { Row } from "../tables";
import { type AttemptContext, secondsBetween, when } from "./context";

export function messageRows(context: AttemptContext): Row<"messages">[] {
  const rows = new Map<string, Row<"messages">>();
  for (const event of context.timeline) {
    if (event.type !== "chat_sent" && event.type !== "agent_steered" && event.type !== "chat_replied")
      continue;
    const key = `${event.type} ${event.message}`;
    // After a takeover, the old page and the new one may both close the same reply.
    if (rows.has(key)) continue;
    const reply = event.type === "chat_replied";
    rows.set(key, {
      message_id: event.message,
      role: reply ? "assistant" : "participant",
      text: event.text,
      outcome: reply ? event.outcome : null,
      chars_in_final_code: reply ? characters(context.textFrom(event.message)) : 0,
      ...context.owner,
      ...when(context, event.time),
    });
  }
  return [...rows.values()];
}

export function runRows(context: AttemptContext): Row<"runs">[] {
  const starts = new Map(context.timeline.filter((e) => e.type === "run_started").map((e) => [e.run, e]));
  const ends = new Map(context.timeline.filter((e) => e.type === "run_finished").map((e) => [e.run, e]));
  return [...starts.values()].map(({ run, cause, time }) => {
    const end = ends.get(run);
    return {
      run_id: run,
      cause,
      outcome: end?.outcome ?? null,
      duration_ms: end ? Math.round(end.durationMs) : null,
      error_type: end?.error?.type ?? null,
      error_message: end?.error?.message ?? null,
      error_line: end?.error?.line ?? null,
      output: end?.output.map((chunk) => chunk.text).join("") ?? null,
      truncated: end?.truncated ?? null,
      error_file: end?.error?.path ?? null,
      tests_passed: end?.tests?.filter(({ outcome }) => outcome === "passed").length ?? null,
      tests_failed: end?.tests?.filter(({ outcome }) => outcome === "failed").length ?? null,
      ...context.owner,
      ...when(context, time),
    };
  });
}

export function interactionRows(
  context: AttemptContext,
  period: { number: number; openedAt: number },
): Row<"interactions">[] {
  return [...context.interactions.values()].map(({ kind, time, target, detail }, index) => ({
    number: index + 1,
    kind,
    period: period.number,
    period_seconds: secondsBetween(period.openedAt, time),
    target_id: target,
    detail,
    ...context.owner,
    ...when(context, time),
  }));
}

export function decisionRows(context: AttemptContext): Row<"decisions">[] {
  return context.timeline
    .filter((event) => event.type === "decision")
    .map(({ time, trigger, action, benefit, cost, reasons, batch }, index) => ({
      number: index + 1,
      trigger,
      action,
      benefit,
      cost,
      reasons: JSON.stringify(reasons),
      batch_id: batch ?? null,
      ...context.owner,
      ...when(context, time),
    }));
}

export function completionRows(context: AttemptContext): Row<"completions">[] {
  const offers = new Map(
    context.timeline.filter((e) => e.type === "completion_shown").map((e) => [e.completion, e]),
  );
  const ends = new Map(
    context.timeline
      .filter((e) => e.type === "completion_accepted" || e.type === "completion_rejected")
      .map((e) => [e.completion, e]),
  );
  return [...offers.values()].map(({ completion, time, offset, text }) => {
    const end = ends.get(completion);
    return {
      completion_id: completion,
      outcome: end?.type === "completion_accepted" ? "accepted" : end && !end.overtaken ? "rejected" : null,
      shown_ms: end ? end.time - time : null,
      offset,
      text,
      chars_in_final_code: characters(context.textFrom(completion)),
      ...context.owner,
      ...when(context, time),
    };
  });
}

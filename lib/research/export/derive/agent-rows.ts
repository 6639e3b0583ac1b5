import type { z } from "zod";
import { groupBy } from "@/lib/base/shared/group-by";
import type { EventOf, LoggedEvent, TimedEvent } from "@/lib/definitions/events/event";
import { changesOf } from "@/lib/definitions/files/edits";
import { characters } from "@/lib/research/authorship/authors";
import type { Row, Rows } from "../tables";
import type { agentColumns } from "../tables/agent";
import { agentTime } from "./agent-time";
import { type AttemptContext, secondsBetween, when } from "./context";

export type AgentRows = Pick<Rows, "agent_turns" | "agent_steps" | "agent_changes">;
export type AgentMeasures = z.infer<z.ZodObject<typeof agentColumns>>;

function eventsOf<Type extends TimedEvent["type"]>(
  { timeline }: AttemptContext,
  type: Type,
): (LoggedEvent & EventOf<Type>)[] {
  return timeline.filter((event): event is LoggedEvent & EventOf<Type> => event.type === type);
}

/** `end` is when the attempt closed, or its last event. */
export function agentRows(context: AttemptContext, end: number): AgentRows {
  const agent_steps = eventsOf(context, "agent_step").map((step, index) => ({
    number: index + 1,
    turn_id: step.turn,
    step: step.step,
    tool: step.tool,
    outcome: step.outcome,
    path: step.path ?? null,
    duration_ms: step.durationMs,
    input: step.input,
    result: step.result,
    ...context.owner,
    ...when(context, step.time),
  }));
  return { agent_turns: turnRows(context, end), agent_steps, agent_changes: changeRows(context) };
}

function turnRows(context: AttemptContext, end: number): Row<"agent_turns">[] {
  const starts = eventsOf(context, "agent_started");
  const byTurn = groupBy(starts.length > 0 ? context.timeline : [], (event) =>
    "turn" in event
      ? event.turn
      : "batch" in event
        ? event.batch
        : event.type === "chat_replied"
          ? event.message
          : undefined,
  );
  const pageEnds = new Map(context.timeline.map(({ stream, time }) => [stream, time]));
  return starts.map(({ turn, proactive, time, stream }) => {
    const own = byTurn.get(turn) ?? [];
    const count = (type: TimedEvent["type"]): number => own.filter((event) => event.type === type).length;
    const ending = own.find(({ type }) =>
      ["chat_replied", "batch_arrived", "batch_failed", "batch_discarded"].includes(type),
    );
    return {
      turn_id: turn,
      proactive,
      outcome: ending ? outcomeOf(ending) : null,
      duration_seconds: Math.max(
        0,
        secondsBetween(time, Math.min(ending?.time ?? end, pageEnds.get(stream) ?? end, end)),
      ),
      steps: count("agent_step"),
      steering_messages: count("agent_steered"),
      plans: count("agent_planned"),
      undone: count("agent_undone") > 0,
      ...context.owner,
      ...when(context, time),
    };
  });
}

function outcomeOf(ending: TimedEvent): string {
  if (ending.type === "chat_replied") return ending.outcome;
  if (ending.type === "batch_failed") return ending.cause;
  return ending.type === "batch_discarded" ? ending.reason : "arrived";
}

function changeRows(context: AttemptContext): Row<"agent_changes">[] {
  const decisions = groupBy(eventsOf(context, "agent_decided"), ({ change }) => change);
  const applied = groupBy(
    eventsOf(context, "edits").filter(({ origin }) => origin === "agent"),
    ({ change }) => change,
  );
  return eventsOf(context, "agent_proposed").flatMap(({ turn, path, changes, time }) =>
    changes.map(({ id }) => {
      const [first, last] = [decisions.get(id)?.[0], decisions.get(id)?.at(-1)];
      const edits = applied.get(id)?.flatMap(({ steps }) => steps.flatMap(changesOf)) ?? [];
      const [added, kept] = [
        characters(edits.map(([, , text]) => text).join("")),
        characters(context.textFrom(id)),
      ];
      return {
        change_id: id,
        turn_id: turn,
        path,
        outcome: last?.outcome ?? null,
        automatic: first?.automatic ?? false,
        decided_ms: first ? first.time - time : null,
        chars_added: added,
        chars_in_final_code: kept,
        rewritten: last?.outcome === "accepted" && kept < added,
        ...context.owner,
        ...when(context, time),
      };
    }),
  );
}

export function agentMeasures(context: AttemptContext, rows: AgentRows, end: number): AgentMeasures {
  const { agent_turns: turns, agent_steps: steps, agent_changes: changes } = rows;
  const ended = (...outcomes: string[]): number =>
    changes.filter(({ outcome }) => outcomes.includes(outcome ?? "")).length;
  const asked = turns.filter(({ proactive }) => !proactive);
  const drafts = eventsOf(context, "batch_shown").filter(({ batch }) =>
    turns.some(({ turn_id }) => turn_id === batch),
  );
  const sources = [
    ...changes.map(({ change_id }) => change_id),
    ...drafts.flatMap(({ suggestions }) => suggestions.map(({ id }) => id)),
  ];
  const time = agentTime(context.timeline, end);
  // An edit that got as far as a change is counted there.
  const refusedEdits = eventsOf(context, "agent_step").filter(
    ({ outcome, line }) => outcome === "conflict" && line === undefined,
  );
  return {
    chars_agent: characters(sources.map(context.textFrom).join("")),
    agent_turns: asked.length,
    agent_proactive_turns: turns.length - asked.length,
    agent_steps: steps.length,
    agent_changes_accepted: ended("accepted", "undone"),
    agent_changes_rejected: ended("rejected"),
    agent_changes_rewritten: changes.filter(({ rewritten }) => rewritten).length,
    agent_conflicts: ended("conflict") + refusedEdits.length,
    agent_interruptions: asked.reduce(
      (sum, turn) => sum + turn.steering_messages + Number(turn.outcome === "cancelled"),
      0,
    ),
    agent_review_seconds: time.review,
    agent_wait_seconds: time.wait,
    agent_alongside_seconds: time.alongside,
  };
}

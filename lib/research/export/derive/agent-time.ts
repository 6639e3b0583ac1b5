import { type LoggedEvent, SERVER_STREAM, type TimedEvent } from "@/lib/definitions/events/event";
import { isOwnEdit, unpackEdits } from "@/lib/definitions/files/edits";

/** Someone counts as working for this long after each thing that they do to the code. */
const WORKING_MS = 5000;
const OWN_WORK = new Set<TimedEvent["type"]>([
  "cursor_moved",
  "run_started",
  "file_opened",
  "files_searched",
]);

export type AgentTime = Record<"review" | "wait" | "alongside", number>;

/**
 * How the participant spent the agent's turns, in seconds. No moment counts twice, and none counts after a page's last
 * event or while the attempt was closed.
 */
export function agentTime(timeline: readonly LoggedEvent[], end: number): AgentTime {
  const ms = { review: 0, wait: 0, alongside: 0 };
  const undecided = new Set<string>();
  let [time, workingUntil] = [0, 0];
  let turn: string | null = null;
  let hasPlan = false;
  let page: number | null = null;
  /** The running turn has stopped for a decision. Changes left from an earlier turn do not hold it up. */
  let waitsForChange = false;

  function passUntil(until: number): void {
    const length = Math.max(0, Math.min(until, end) - time);
    const working = Math.min(length, Math.max(0, workingUntil - time));
    if (hasPlan || (turn === null ? undecided.size > 0 : waitsForChange)) ms.review += length - working;
    else if (turn !== null) {
      ms.alongside += working;
      ms.wait += length - working;
    }
  }

  const isUsed = timeline.some(({ type }) => type === "agent_started");
  for (const event of isUsed ? [...unpackEdits(timeline)].sort((a, b) => a.time - b.time) : []) {
    if (event.type === "attempt_closed") page = null;
    if (event.stream === SERVER_STREAM) continue;
    if (event.stream === page) passUntil(event.time);
    [time, page] = [event.time, event.stream];
    if (OWN_WORK.has(event.type) || (isOwnEdit(event) && event.origin !== "agent_undo"))
      workingUntil = event.time + WORKING_MS;
    if (event.type === "agent_started" && !event.proactive) turn = event.turn;
    if (event.type === "agent_planned") hasPlan = true;
    if (event.type === "agent_plan_approved" || event.type === "agent_steered") hasPlan = false;
    if (event.type === "agent_proposed") for (const { id } of event.changes) undecided.add(id);
    if (event.type === "agent_decided") undecided.delete(event.change);
    if (event.type === "agent_proposed" || event.type === "agent_step")
      waitsForChange = event.type === "agent_proposed";
    if (event.type === "chat_cleared") undecided.clear();
    if (event.type === "chat_replied" && event.message === turn)
      [turn, hasPlan, waitsForChange] = [null, false, false];
  }
  return {
    review: Math.round(ms.review) / 1000,
    wait: Math.round(ms.wait) / 1000,
    alongside: Math.round(ms.alongside) / 1000,
  };
}

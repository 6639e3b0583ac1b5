import type { EventOf, TimedEvent } from "@/lib/definitions/events/event";
import { applyChanges } from "@/lib/definitions/files/edits";

/** One of the agent's changes to one file. It waits for the participant while its outcome is null. */
export interface AgentChange {
  kind: "change";
  id: string;
  path: string;
  /** Null for a new file. */
  base: string | null;
  changed: string;
  outcome: EventOf<"agent_decided">["outcome"] | null;
}

export type TurnItem =
  | { kind: "said"; text: string }
  | { kind: "steered"; text: string }
  | { kind: "plan"; text: string; approved: boolean }
  | ({ kind: "step" } & Pick<
      EventOf<"agent_step">,
      "tool" | "input" | "outcome" | "result" | "path" | "line"
    >)
  | AgentChange;

/** What the agent did for one message. */
export interface Turn {
  id: string;
  items: readonly TurnItem[];
  /** Once it is undone, how many of its changes had to stay. */
  keptAtUndo: number | null;
}

export function changesIn({ items }: Pick<Turn, "items">): AgentChange[] {
  return items.filter((item) => item.kind === "change");
}

/** Returns the same object for an event that does not concern the turn. */
export function reduceTurn(turn: Turn, event: TimedEvent): Turn {
  const adding = (...items: TurnItem[]): Turn => ({ ...turn, items: [...turn.items, ...items] });
  const changing = (old: TurnItem | undefined, change: object): Turn =>
    old ? { ...turn, items: turn.items.map((item) => (item === old ? { ...item, ...change } : item)) } : turn;
  if (event.type === "agent_decided")
    return changing(
      changesIn(turn).find(({ id }) => id === event.change),
      { outcome: event.outcome },
    );
  if (event.type === "file_renamed") {
    const moved = (item: TurnItem): TurnItem =>
      item.kind === "change" && item.path === event.from ? { ...item, path: event.path } : item;
    return { ...turn, items: turn.items.map(moved) };
  }
  if (!("turn" in event) || event.turn !== turn.id) return turn;
  switch (event.type) {
    case "agent_said":
      return adding({ kind: "said", text: event.text });
    case "agent_steered":
      return adding({ kind: "steered", text: event.text });
    case "agent_planned":
      return adding({ kind: "plan", text: event.text, approved: false });
    case "agent_plan_approved":
      return changing(
        turn.items.findLast(({ kind }) => kind === "plan"),
        { approved: true },
      );
    case "agent_step":
      return adding({ ...event, kind: "step" });
    case "agent_proposed": {
      const { path, base } = event;
      const changes = event.changes.map(
        ({ id, edits }): AgentChange => ({
          kind: "change",
          id,
          path,
          base,
          changed: applyChanges(base ?? "", edits),
          outcome: null,
        }),
      );
      return adding(...changes);
    }
    case "agent_undone":
      return { ...turn, keptAtUndo: event.kept.length };
    default:
      return turn;
  }
}

/** What a later turn is told about this one, besides its last message. */
export function turnText(turn: Turn): string {
  const lines = turn.items.flatMap((item) => {
    if (item.kind === "steered") return `The programmer added: ${item.text}`;
    return item.kind === "change" ? `A change to ${item.path}: ${item.outcome ?? "not yet reviewed"}.` : [];
  });
  return lines.length > 0 ? `(${[...new Set(lines)].join(" ")})` : "";
}

import type { TimedEvent } from "@/lib/definitions/events/event";
import type { InteractionKind } from "../tables/assistant";

export interface Interaction {
  kind: InteractionKind;
  time: number;
  target: string | null;
  detail: string | null;
}

/** Returns a function that names what the participant did in each event. Give it the events in order. */
export function interactionReader(): (event: TimedEvent) => Interaction | null {
  const previewed = new Map<string, string>();
  return (event) => {
    const did = (kind: InteractionKind, target?: string, detail?: string): Interaction => ({
      kind,
      time: event.time,
      target: target ?? null,
      detail: detail ?? null,
    });
    switch (event.type) {
      case "suggestion_expanded":
        return did("expand", event.suggestion);
      case "suggestion_collapsed":
        return did("collapse", event.suggestion);
      case "suggestion_accepted":
        return did("accept", event.suggestion);
      case "suggestion_deleted":
        return did("delete", event.suggestion);
      case "suggestions_removed":
        return event.reason === "cleared" ? did("clear_all") : null;
      case "code_copied":
        return did("copy", event.sourceId);
      case "preview_requested":
        previewed.set(event.preview, event.sourceId);
        return event.afterReload ? null : did("preview", event.sourceId);
      case "preview_closed":
        if (event.outcome === "accepted") return did("preview_accept", previewed.get(event.preview));
        return event.outcome === "hidden" ? did("preview_hide", previewed.get(event.preview)) : null;
      case "suggest_pressed":
        return did("request");
      case "agent_plan_approved":
        return did("plan_approve", event.turn);
      case "agent_decided":
        if (event.automatic || event.outcome === "undone") return null;
        return did(event.outcome === "rejected" ? "change_reject" : "change_accept", event.change);
      case "agent_undone":
        return did("turn_undo", event.turn);
      case "agent_steered":
      case "chat_sent":
        return did("message", event.message);
      case "chat_retried":
        return did("retry", event.message);
      case "chat_cleared":
        return did("clear_chat");
      case "evidence_opened":
        return did("evidence", event.suggestion);
      case "question_answered":
        return did("answer", event.suggestion, event.text);
      case "suggestions_paused":
        return did(event.paused ? "pause" : "resume");
      case "frequency_set":
        return did("frequency", undefined, event.frequency);
      case "goal_described":
        return did("goal", undefined, event.text);
      case "completion_accepted":
        return did("completion_accept", event.completion);
      case "submitted":
        return did("submit");
      case "run_started":
        return did(event.cause, event.run);
      default:
        return null;
    }
  };
}

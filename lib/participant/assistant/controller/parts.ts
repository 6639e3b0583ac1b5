import type { StoreApi } from "zustand/vanilla";
import { isAppError } from "@/lib/base/shared/errors";
import type { EventOf } from "@/lib/definitions/events/event";
import type { PageSettings } from "@/lib/definitions/study/schema/condition";
import type { DraftField, Drafts, Workspace } from "@/lib/participant/workspace/workspace";
import type { AssistantApi } from "../assistant-api";
import { cardsIn } from "../pane/cards";
import type { PaneState } from "../pane/pane";
import type { PolicyState } from "../policy";
import type { Situation } from "../requests";

export interface AssistantState {
  pane: PaneState;
  /** Null in a condition with no suggestions. */
  policy: PolicyState | null;
  /** As much of the awaited reply as has been let through to the screen. */
  streamed: string;
  /** The tool that the agent is using for the participant's message. */
  agentTool: string | null;
  drafts: Drafts;
  /** The chat message that a clicked citation points to. */
  citedMessage: string | null;
  /** The last thing to arrive, for screen readers. */
  arrival: EventOf<"batch_shown" | "chat_replied" | "preview_ready" | "preview_shown"> | null;
}

/** What the parts of the controller share. */
export interface Parts {
  workspace: Workspace;
  settings: PageSettings;
  api: AssistantApi;
  store: StoreApi<AssistantState>;
  situation(): Situation;
  /** Undefined removes the draft. */
  setDraft(field: DraftField, text: string | undefined): void;
}

/** Whether a card holds text that the participant wrote: an unsent answer, or edits to its preview. */
export function holdsWriting({ drafts, pane }: AssistantState, suggestion: string): boolean {
  const edited = [...pane.keptPreviews, pane.preview].some(
    (preview) => preview?.sourceId === suggestion && preview.edited !== undefined,
  );
  return edited || Boolean(drafts[`answer:${suggestion}`]);
}

/** The cards that Clear all removes. A closed card may hide the participant's writing, so such cards stay. */
export function clearableCards(state: AssistantState): string[] {
  const ids = cardsIn(state.pane.rows).map((card) => card.suggestion.id);
  return ids.filter((id) => !holdsWriting(state, id));
}

/** A part with work that falls due at some time. The controller holds the one timer. */
export interface Timed {
  /** Infinity while there is nothing to wait for. */
  dueAt(): number;
  /** Does one thing that is due, if there is one. */
  act(now: number): void;
}

/** Turns a failure to reach our own server, or its refusal, into an outcome like the model's. */
export function failed(error: unknown): {
  outcome: "network" | "too_long" | "rate_limited" | "server_refused";
} {
  if (!isAppError(error) || error.code === "unavailable") return { outcome: "network" };
  if (error.code === "too_large") return { outcome: "too_long" };
  return { outcome: error.code === "rate_limited" ? "rate_limited" : "server_refused" };
}

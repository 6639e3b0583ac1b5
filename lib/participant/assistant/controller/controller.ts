import { createStore, type StoreApi } from "zustand/vanilla";
import type { TimedEvent } from "@/lib/definitions/events/event";
import type { PageSettings } from "@/lib/definitions/study/schema/condition";
import type { Workspace } from "@/lib/participant/workspace/workspace";
import type { AssistantApi } from "../assistant-api";
import { expiry, type Held, oldestShownAt } from "../pane/cards";
import { foldPane, reducePane } from "../pane/pane";
import { initialPolicy, observe } from "../policy";
import { type Actions, createActions } from "./actions";
import { createAgentChanges } from "./agent-changes";
import { showAgentNotes } from "./agent-notes";
import { agentAnswerer } from "./agent-turns";
import { createAutocomplete } from "./autocomplete";
import { createBatches } from "./batches";
import { createChat } from "./chat";
import { createCitations } from "./citations";
import type { AssistantState, Parts, Timed } from "./parts";
import { createPreviews } from "./previews";
import { readSituation } from "./situation";

export interface Controller {
  workspace: Workspace;
  settings: PageSettings;
  store: StoreApi<AssistantState>;
  actions: Actions;
  /** Logs the end of whatever is under way, and lets go of the workspace. */
  dispose(): void;
}

function restoreState(workspace: Workspace, { suggestions }: PageSettings): AssistantState {
  const history = workspace.history();
  return {
    pane: foldPane(workspace.attempt, history),
    policy: suggestions ? history.reduce(observe, initialPolicy(suggestions, workspace.participant)) : null,
    streamed: "",
    agentTool: null,
    drafts: workspace.drafts.read(),
    citedMessage: null,
    arrival: null,
  };
}

function nextState({ pane, policy, arrival }: AssistantState, event: TimedEvent): Partial<AssistantState> {
  const { type } = event;
  const arrived =
    type === "batch_shown" || type === "chat_replied" || type === "preview_ready" || type === "preview_shown";
  return {
    pane: reducePane(pane, event),
    policy: policy && observe(policy, event),
    arrival: arrived ? event : arrival,
  };
}

function createExpiry({ workspace, store }: Parts, seconds: number, held: () => Held): Timed {
  return {
    dueAt: () => oldestShownAt(store.getState().pane.rows, held()) + seconds * 1000,
    act(now) {
      const removal = expiry(store.getState().pane.rows, now - seconds * 1000, held());
      if (removal) workspace.record(removal);
    },
  };
}

/** Runs the assistant for one attempt, in a page or for a bot. Its state changes only through events. */
export function startAssistant(workspace: Workspace, settings: PageSettings, api: AssistantApi): Controller {
  const { suggestions, autocomplete } = settings;
  const store = createStore(() => restoreState(workspace, settings));
  const context: Parts = {
    workspace,
    settings,
    store,
    api,
    situation() {
      actions.saveGoal();
      return readSituation(workspace, settings, store.getState().pane);
    },
    setDraft(field, text) {
      workspace.drafts.write(field, text);
      store.setState(({ drafts }) => ({ drafts: { ...drafts, [field]: text } }));
    },
  };
  const agent = createAgentChanges(context);
  const [chat, previews, citations] = [
    createChat(context, settings.agent && agentAnswerer(context, settings.agent, agent)),
    createPreviews(context),
    createCitations(context),
  ];
  const holds: Record<"pointer" | "focus", string | null> = { pointer: null, focus: null };
  const held = (): Held => Object.values(holds);
  const actions = createActions(context, {
    chat,
    previews,
    agent,
    citations,
    hold(by, card) {
      holds[by] = card;
      wake();
    },
  });
  const batches = suggestions && createBatches(context, held);
  const completions = autocomplete && createAutocomplete(context, autocomplete.idleSeconds);
  const cards = suggestions && createExpiry(context, suggestions.expireSeconds, held);
  const timed = [cards, batches, completions].filter((part) => part !== undefined);

  let cancelTick = (): void => {};
  let running = true;

  function tick(): void {
    const heard = workspace.history().length;
    previews.cancelOrphan();
    for (const part of timed) part.act(workspace.now());
    // An event has woken the controller again.
    if (workspace.history().length > heard) return;
    const next = Math.min(...timed.map((part) => part.dueAt()));
    if (next < Infinity) cancelTick = workspace.after(Math.max(1, Math.ceil(next - workspace.now())), tick);
  }

  /** Acts once every listener has heard the event, so that no event is recorded inside another. */
  function wake(): void {
    cancelTick();
    if (running) cancelTick = workspace.after(0, tick);
  }

  const unsubscribe = workspace.subscribe((event) => {
    store.setState((state) => nextState(state, event));
    if (event.type === "edits" || event.type === "suggestion_collapsed") citations.clear();
    if (event.type === "hand_in_pressed") workspace.after(0, () => chat.stop("interrupted"));
    wake();
  });

  const stopNotes =
    settings.agent && showAgentNotes(context, settings.agent, (card) => actions.toggle(card, true));

  // An earlier page may have gone in the middle of a request. The policy gives up its own.
  chat.stop("interrupted");
  previews.recover();
  wake();

  return {
    workspace,
    settings,
    store,
    actions,
    dispose() {
      running = false;
      cancelTick();
      actions.saveGoal();
      chat.stop("interrupted");
      previews.close("interrupted");
      citations.clear();
      for (const part of [batches, completions]) part?.dispose();
      stopNotes?.();
      unsubscribe();
    },
  };
}

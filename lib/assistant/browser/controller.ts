import { createStore, type StoreApi } from "zustand/vanilla";
import type { TimedEvent } from "@/lib/telemetry/event";
import type { Workspace } from "@/lib/workspace/browser/workspace";
import { assistantApi } from "../assistant-api";
import { foldPanel, reducePanel } from "../panel";
import { expiry, type Held, oldestShownAt } from "../panel-cards";
import { initialPolicy, observe } from "../policy";
import { type Actions, createActions } from "./actions";
import { createAutocomplete } from "./autocomplete";
import { createBatches } from "./batches";
import { createChat } from "./chat";
import { createCitations } from "./citations";
import type { AssistantState, Context, Timed } from "./context";
import { type Drafts, draftStorage } from "./drafts";
import { outlastUnload } from "./outlast-unload";
import { createPreviews } from "./previews";
import { readSituation } from "./situation";
import { withTimeLimit } from "./time-limit";

export interface Controller {
  workspace: Workspace;
  store: StoreApi<AssistantState>;
  actions: Actions;
  /** Logs the end of whatever is under way, and lets go of the workspace. */
  dispose(): void;
}

function restoreState(workspace: Workspace, drafts: Drafts): AssistantState {
  const { suggestions } = workspace.settings;
  const history = workspace.history();
  return {
    panel: foldPanel(workspace.attempt, history),
    policy: suggestions
      ? history.reduce(observe, initialPolicy(suggestions, workspace.session.participant))
      : null,
    streamed: "",
    drafts,
    citedMessage: null,
    arrival: null,
  };
}

function nextState({ panel, policy, arrival }: AssistantState, event: TimedEvent): Partial<AssistantState> {
  const { type } = event;
  const arrived =
    type === "batch_shown" || type === "chat_replied" || type === "preview_ready" || type === "preview_shown";
  return {
    panel: reducePanel(panel, event),
    policy: policy && observe(policy, event),
    arrival: arrived ? event : arrival,
  };
}

function createExpiry({ workspace, store }: Context, seconds: number, held: () => Held): Timed {
  return {
    dueAt: () => oldestShownAt(store.getState().panel.rows, held()) + seconds * 1000,
    act(now) {
      const removal = expiry(store.getState().panel.rows, now - seconds * 1000, held());
      if (removal) workspace.record(removal);
    },
  };
}

/** Runs the assistant for one attempt. Its state changes only through events, and all timing hangs on one timer. */
export function startAssistant(workspace: Workspace): Controller {
  const { suggestions, autocomplete, timeoutSeconds } = workspace.settings;
  const { instance, monaco } = workspace.editor;
  const storage = draftStorage(workspace.session.participant, workspace.attempt);
  const store = createStore(() => restoreState(workspace, storage.read()));
  const api = outlastUnload(assistantApi(withTimeLimit(workspace.api, timeoutSeconds)));
  const context: Context = {
    workspace,
    store,
    api,
    situation() {
      actions.saveGoal();
      return readSituation(workspace, store.getState().panel);
    },
    setDraft(field, text) {
      storage.write(field, text);
      store.setState(({ drafts }) => ({ drafts: { ...drafts, [field]: text } }));
    },
    editorHasFocus() {
      const node = instance.getContainerDomNode();
      return node.contains(node.ownerDocument.activeElement);
    },
  };
  const [chat, previews, citations] = [
    createChat(context),
    createPreviews(context),
    createCitations(context),
  ];
  const holds: Record<"pointer" | "focus", string | null> = { pointer: null, focus: null };
  const held = (): Held => Object.values(holds);
  const actions = createActions(context, {
    chat,
    previews,
    citations,
    hold(by, card) {
      holds[by] = card;
      wake();
    },
  });
  const batches = suggestions && createBatches(context, suggestions, held);
  const completions = autocomplete && createAutocomplete(context, autocomplete.idleSeconds);
  const cards = suggestions && createExpiry(context, suggestions.expireSeconds, held);
  const timed = [cards, batches, completions].filter((part) => part !== undefined);

  let timer: ReturnType<typeof setTimeout> | undefined;
  let running = true;

  function tick(): void {
    if (!running) return;
    clearTimeout(timer);
    previews.cancelOrphan();
    for (const part of timed) part.act(workspace.now());
    const next = Math.min(...timed.map((part) => part.dueAt()));
    if (next < Infinity) timer = setTimeout(tick, Math.ceil(next - workspace.now()));
  }

  /** Acts once every listener has heard the event, so that no event is recorded inside another. */
  function wake(): void {
    queueMicrotask(tick);
  }

  const unsubscribe = workspace.subscribe((event) => {
    store.setState((state) => nextState(state, event));
    if (event.type === "edits" || event.type === "suggestion_collapsed") citations.clear();
    wake();
  });

  const shortcut =
    suggestions?.onRequest && !suggestions.shadow
      ? instance.addAction({
          id: "suggest",
          label: "Suggest",
          keybindings: [monaco.KeyMod.CtrlCmd | monaco.KeyCode.Enter],
          run: actions.suggest,
        })
      : null;

  // An earlier page may have gone in the middle of a request. The policy gives up its own.
  chat.stop("interrupted");
  previews.recover();
  wake();

  return {
    workspace,
    store,
    actions,
    dispose() {
      running = false;
      clearTimeout(timer);
      actions.saveGoal();
      chat.stop("interrupted");
      previews.close("interrupted");
      citations.clear();
      for (const part of [batches, completions, shortcut, api]) part?.dispose();
      unsubscribe();
    },
  };
}

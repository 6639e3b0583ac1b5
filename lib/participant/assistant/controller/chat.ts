import { messageToRetry } from "../pane/pane";
import type { Situation } from "../requests";
import { failed, type Parts } from "./parts";

/** Rendering Markdown for every token would take frames from the editor. */
const RENDER_INTERVAL_MS = 100;
/** Someone who has typed within a second is watching the editor, which then gets more of the frames. */
const WHILE_TYPING = { withinMs: 1000, intervalMs: 500 };

export interface Chat {
  /** While the agent works, the message goes into its turn. */
  send(text: string, message?: string): void;
  /** Asks for another reply to the last message, in place of the one that failed. */
  retry(): void;
  /** Ends the awaited reply, keeping what has come. */
  stop(outcome: "cancelled" | "interrupted"): void;
  clear(): void;
}

/** Writes the reply to the last message, and gives its outcome. */
export type Answerer = (asked: {
  reference: string;
  situation: Situation;
  onText(more: string, replace?: boolean): void;
  signal: AbortSignal;
}) => Promise<string>;

/** Without `answer`, the model replies in one call. */
export function createChat(
  { workspace, settings, api, store, situation, setDraft }: Parts,
  answer?: Answerer,
): Chat {
  let call = new AbortController();
  // After a reload, this starts as the part of the reply that the earlier page showed.
  let received = store.getState().drafts[`reply:${store.getState().pane.awaitedReply}`] ?? "";
  let cancelRender: (() => void) | undefined;

  function display(reply: string): void {
    store.setState({ streamed: received });
    setDraft(`reply:${reply}`, received);
  }

  function receive(reply: string, more: string, replace = false): void {
    if (replace) received = "";
    const first = received === "";
    received += more;
    if (first) display(reply);
    cancelRender ??= workspace.after(renderInterval(), () => {
      cancelRender = undefined;
      display(reply);
    });
  }

  function renderInterval(): number {
    const last = workspace.history().at(-1);
    const typing = last?.type === "edits" && workspace.now() - last.time < WHILE_TYPING.withinMs;
    return typing ? WHILE_TYPING.intervalMs : RENDER_INTERVAL_MS;
  }

  function end(outcome: string): void {
    const message = store.getState().pane.awaitedReply;
    call.abort();
    cancelRender?.();
    if (message) {
      workspace.record({ type: "chat_replied", message, text: received, outcome });
      setDraft(`reply:${message}`, undefined);
    }
    cancelRender = undefined;
    received = "";
    store.setState({ streamed: "" });
  }

  async function ask(reference: string): Promise<void> {
    call = new AbortController();
    const { signal } = call;
    const whole = situation();
    const { chat, accepted, deleted, goal, run } = whole;
    const told = settings.chat.seesCode ? whole : { code: "", chat, accepted, deleted, goal, run };
    const onText = (more: string, replace?: boolean): unknown =>
      signal.aborted || receive(reference, more, replace);
    const outcome = await (answer
      ? answer({ reference, situation: told, onText, signal })
      : api
          .chat({ attempt: workspace.attempt, reference, ...told }, onText, signal)
          .catch((error: unknown) => failed(error).outcome));
    if (!signal.aborted) end(outcome);
  }

  return {
    send(text, message = workspace.newId()) {
      const turn = store.getState().pane.awaitedReply;
      if (turn && answer) workspace.record({ type: "agent_steered", turn, message, text });
      if (turn) return;
      const reply = workspace.newId();
      workspace.record({ type: "chat_sent", message, text, reply });
      void ask(reply);
    },
    retry() {
      const message = messageToRetry(store.getState().pane);
      if (!message) return;
      const reply = workspace.newId();
      workspace.record({ type: "chat_retried", message, reply });
      void ask(reply);
    },
    stop: end,
    clear() {
      end("cancelled");
      workspace.record({ type: "chat_cleared" });
    },
  };
}

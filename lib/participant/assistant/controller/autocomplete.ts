import { failed, type Parts, type Timed } from "./parts";

/** Asks for a completion after a pause in typing, and logs what becomes of it. */
export function createAutocomplete(
  { workspace, api, situation }: Parts,
  idleSeconds: number,
): Timed & { dispose(): void } {
  let dueAt = Infinity;
  let call = new AbortController();
  let offer: { completion: string; offset: number; text: string; path?: string } | null = null;
  let isShown = false;

  function end(type: "completion_accepted" | "completion_rejected", overtaken?: true): void {
    call.abort();
    const ended = isShown && offer;
    [offer, isShown] = [null, false];
    if (ended) workspace.record({ type, completion: ended.completion, ...(overtaken && { overtaken }) });
    ghost.hide();
  }

  const ghost = workspace.editor.ghostText({
    shown() {
      isShown = true;
      if (offer) workspace.record({ type: "completion_shown", ...offer });
    },
    accepted: () => end("completion_accepted"),
    dismissed: () => end("completion_rejected"),
  });
  const unsubscribe = workspace.subscribe((event) => {
    if (event.type !== "edits" && event.type !== "file_opened") return;
    if (event.type === "edits" && event.origin === "agent") {
      if (event.path === workspace.editor.path()) end("completion_rejected", true);
      return;
    }
    end("completion_rejected");
    dueAt = event.type === "edits" && event.origin === "typed" ? event.time + idleSeconds * 1000 : Infinity;
  });

  async function request(): Promise<void> {
    const cursor = workspace.editor.selection();
    if (cursor.length > 0 || !ghost.canShow()) return;
    call = new AbortController();
    const { signal } = call;
    const completion = workspace.newId();
    const body = { attempt: workspace.attempt, reference: completion, ...situation(), cursor };
    const response = await api.complete(body, signal).catch(failed);
    if (signal.aborted) return;
    if (response.outcome !== "ok") {
      workspace.record({ type: "completion_failed", completion, cause: response.outcome });
    } else if (response.text.trim() !== "") {
      offer = { completion, offset: cursor.offset, text: response.text, path: body.path };
      ghost.show(response.text);
    }
  }

  return {
    dueAt: () => dueAt,
    act(now) {
      if (now < dueAt) return;
      dueAt = Infinity;
      void request();
    },
    dispose() {
      end("completion_rejected");
      unsubscribe();
      ghost.dispose();
    },
  };
}

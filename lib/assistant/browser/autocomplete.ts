import type { IDisposable, languages, Position } from "monaco-editor";
import { type Context, failed, type Timed } from "./context";
import { cursorOf } from "./situation";

interface Offer {
  completion: string;
  text: string;
  offset: number;
  position: Position;
  shown: boolean;
}

/** Ghost text after a pause in typing. Tab takes all of it; anything else rejects it. */
export function createAutocomplete(
  { workspace, api, situation }: Context,
  idleSeconds: number,
): Timed & IDisposable {
  const { instance, monaco } = workspace.editor;
  let dueAt = Infinity;
  let call = new AbortController();
  let offer: Offer | null = null;

  const command = (name: string): void =>
    instance.trigger("assistant", `editor.action.inlineSuggest.${name}`, {});

  function withdraw(): void {
    call.abort();
    const withdrawn = offer;
    offer = null;
    if (!withdrawn?.shown) return;
    workspace.record({ type: "completion_rejected", completion: withdrawn.completion });
    command("hide");
  }

  function claim(inserted: string): "autocomplete" | null {
    if (!offer?.shown || inserted !== offer.text) return null;
    const { completion } = offer;
    offer = null;
    workspace.record({ type: "completion_accepted", completion });
    return "autocomplete";
  }

  async function request(): Promise<void> {
    const [cursor, position] = [cursorOf(workspace), instance.getPosition()];
    // A pause while choosing a word in an input method is still typing.
    if (!position || cursor.length > 0 || !instance.hasTextFocus() || instance.inComposition) return;
    call = new AbortController();
    const { signal } = call;
    const completion = workspace.newId();
    const body = { attempt: workspace.attempt, reference: completion, ...situation(), cursor };
    const response = await api.complete(body, signal).catch(failed);
    if (signal.aborted) return;
    if (response.outcome !== "ok") {
      workspace.record({ type: "completion_failed", completion, cause: response.outcome });
    } else if (response.text.trim() !== "") {
      offer = { completion, text: response.text, offset: cursor.offset, position, shown: false };
      command("trigger");
    }
  }

  const { Tab, RightArrow } = monaco.KeyCode;
  const whileShown = (id: string, key: number, run: () => void): IDisposable =>
    instance.addAction({ id, label: id, keybindings: [key], precondition: "inlineSuggestionVisible", run });

  instance.updateOptions({ inlineSuggest: { enabled: true, showToolbar: "never" } });
  const disposables: IDisposable[] = [
    monaco.languages.registerInlineCompletionsProvider("python", {
      provideInlineCompletions: (model, position) => ({
        items:
          offer?.position.equals(position) && model === instance.getModel()
            ? [{ insertText: offer.text, range: monaco.Range.fromPositions(position), offer }]
            : [],
      }),
      handleItemDidShow(_list, item) {
        if (item.offer !== offer || !offer || offer.shown) return;
        offer.shown = true;
        const { completion, offset, text } = offer;
        workspace.record({ type: "completion_shown", completion, offset, text });
      },
      handleEndOfLifetime(_list, item, { kind }) {
        const rejected = kind === monaco.languages.InlineCompletionEndOfLifeReasonKind.Rejected;
        if (rejected && item.offer === offer) withdraw();
      },
      disposeInlineCompletions: () => undefined,
    } satisfies languages.InlineCompletionsProvider<{
      items: (languages.InlineCompletion & { offer: Offer })[];
    }>),
    // Monaco would indent rather than accept ghost text that starts with an indent.
    whileShown("Accept the completion", Tab, () => command("commit")),
    // And it would take a word at a time, which the log could not tell from typing.
    whileShown("Dismiss the completion", monaco.KeyMod.CtrlCmd | RightArrow, withdraw),
    instance.onDidChangeCursorPosition(withdraw),
    instance.onDidBlurEditorText(withdraw),
    { dispose: workspace.editor.claimEdits(claim) },
    {
      dispose: workspace.subscribe((event) => {
        if (event.type !== "edits") return;
        withdraw();
        dueAt = event.origin === "typed" ? event.time + idleSeconds * 1000 : Infinity;
      }),
    },
  ];

  return {
    dueAt: () => dueAt,
    act(now) {
      if (now < dueAt) return;
      dueAt = Infinity;
      void request();
    },
    dispose() {
      withdraw();
      for (const disposable of disposables) disposable.dispose();
    },
  };
}

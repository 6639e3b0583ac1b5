import type * as Monaco from "monaco-editor";
import type { Origin } from "@/lib/definitions/events/types/workspace";
import { t } from "@/lib/definitions/texts/texts";
import type { GhostListener, GhostText } from "../workspace";

interface Offer {
  text: string;
  position: Monaco.Position;
  shown: boolean;
}

interface Host {
  monaco: typeof Monaco;
  instance: Monaco.editor.IStandaloneCodeEditor;
  /** Asked about each edit that would count as typed, so that an accepted completion can claim it. */
  claimEdits(claim: (inserted: string) => Origin | null): () => void;
}

/** Shows completions in Monaco. Tab takes all of one, and anything else dismisses it. */
export function createGhostText({ monaco, instance, claimEdits }: Host, listener: GhostListener): GhostText {
  let offer: Offer | null = null;
  const command = (name: string): void =>
    instance.trigger("assistant", `editor.action.inlineSuggest.${name}`, {});
  const whileShown = (id: string, key: number, run: () => void): Monaco.IDisposable =>
    instance.addAction({ id, label: id, keybindings: [key], precondition: "inlineSuggestionVisible", run });

  function claim(inserted: string): "autocomplete" | null {
    if (!offer?.shown || inserted !== offer.text) return null;
    offer = null;
    listener.accepted();
    return "autocomplete";
  }

  instance.updateOptions({ inlineSuggest: { enabled: true, showToolbar: "never" } });
  const disposables: Monaco.IDisposable[] = [
    monaco.languages.registerInlineCompletionsProvider("python", {
      provideInlineCompletions: (model, position) => ({
        items:
          offer?.position.equals(position) && model === instance.getModel()
            ? [{ insertText: offer.text, range: monaco.Range.fromPositions(position), offer }]
            : [],
      }),
      handleItemDidShow(_list, item) {
        if (item.offer !== offer || offer.shown) return;
        offer.shown = true;
        listener.shown();
      },
      handleEndOfLifetime(_list, item, { kind }) {
        const rejected = kind === monaco.languages.InlineCompletionEndOfLifeReasonKind.Rejected;
        if (rejected && item.offer === offer) listener.dismissed();
      },
      disposeInlineCompletions: () => undefined,
    } satisfies Monaco.languages.InlineCompletionsProvider<{
      items: (Monaco.languages.InlineCompletion & { offer: Offer })[];
    }>),
    // Monaco would indent rather than accept ghost text that starts with an indent.
    whileShown(t("completion.accept"), monaco.KeyCode.Tab, () => command("commit")),
    // And it would take a word at a time, which the log could not tell from typing.
    whileShown(
      t("completion.dismiss"),
      monaco.KeyMod.CtrlCmd | monaco.KeyCode.RightArrow,
      listener.dismissed,
    ),
    instance.onDidChangeCursorPosition(listener.dismissed),
    instance.onDidBlurEditorText(listener.dismissed),
    { dispose: claimEdits(claim) },
  ];

  return {
    // A pause while choosing a word in an input method is still typing.
    canShow: () =>
      instance.hasTextFocus() && !instance.inComposition && instance.getModel()?.getLanguageId() === "python",
    show(text) {
      const position = instance.getPosition();
      offer = position && { text, position, shown: false };
      command("trigger");
    },
    hide() {
      const wasShown = offer?.shown;
      offer = null;
      if (wasShown) command("hide");
    },
    dispose() {
      for (const disposable of disposables) disposable.dispose();
    },
  };
}

import type * as Monaco from "monaco-editor";
import { LIMITS } from "@/lib/base/shared/limits";
import { straySpaces, withPlainSpaces } from "../stray-spaces";

/** Converts invisible characters and tabs as they are pasted, and marks any that get in another way. */
export function tidySpaces(monaco: typeof Monaco, instance: Monaco.editor.IStandaloneCodeEditor): void {
  // In a data file, a tab or an odd space may be meant.
  function python(): Monaco.editor.ITextModel | null {
    const model = instance.getModel();
    return model?.getLanguageId() === "python" ? model : null;
  }

  // The clipboard is swapped before Monaco reads it, so the paste is still one edit and one undo.
  const convert = (event: ClipboardEvent): void => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    const selection = instance.getSelection();
    const model = python();
    if (!model || !selection || !instance.hasTextFocus() || pasted.length > LIMITS.codeCharacters) return;
    const code = model.getValue();
    const text = withPlainSpaces(pasted, {
      before: code.slice(0, model.getOffsetAt(selection.getStartPosition())),
      after: code.slice(model.getOffsetAt(selection.getEndPosition())),
    });
    if (text === pasted) return;
    const value = new DataTransfer();
    value.setData("text/plain", text);
    Object.defineProperty(event, "clipboardData", { value });
  };
  // The editor makes its node anew for each file.
  const listen = (): void => instance.getDomNode()?.addEventListener("paste", convert, { capture: true });
  instance.onDidChangeModel(listen);
  listen();

  const marks = instance.createDecorationsCollection();
  const mark = (): void => {
    const model = python();
    if (!model) return;
    const offsets = straySpaces(model.getValue());
    if (offsets.length === 0 && marks.length === 0) return;
    marks.set(
      offsets.map((offset) => ({
        range: monaco.Range.fromPositions(model.getPositionAt(offset), model.getPositionAt(offset + 1)),
        options: { inlineClassName: "stray-space" },
      })),
    );
  };
  instance.onDidChangeModelContent(mark);
  instance.onDidChangeModel(mark);
  mark();
}

import type * as Monaco from "monaco-editor";
import { LIMITS } from "@/lib/base/shared/limits";
import { straySpaces, withPlainSpaces } from "../stray-spaces";

/** Converts invisible characters and tabs as they are pasted, and marks any that get in another way. */
export function tidySpaces(monaco: typeof Monaco, instance: Monaco.editor.IStandaloneCodeEditor): void {
  const model = instance.getModel();
  if (!model) return;

  // The clipboard is swapped before Monaco reads it, so the paste is still one edit and one undo.
  const convert = (event: ClipboardEvent): void => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    const selection = instance.getSelection();
    if (!selection || !instance.hasTextFocus() || pasted.length > LIMITS.codeCharacters) return;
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
  instance.getDomNode()?.addEventListener("paste", convert, { capture: true });

  const marks = instance.createDecorationsCollection();
  const mark = (): void => {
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
  mark();
}

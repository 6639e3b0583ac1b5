import type * as Monaco from "monaco-editor";
import type { LineNote } from "../workspace";

const MAX_CHARACTERS = 60;

/** Shows labels at the ends of lines. They are no part of the text, so nothing can copy or edit them. */
export function lineNotes(
  monaco: typeof Monaco,
  instance: Monaco.editor.IStandaloneCodeEditor,
  openPath: () => string | undefined,
): (notes: LineNote[]) => void {
  const decorations = instance.createDecorationsCollection();
  let all: LineNote[] = [];
  let shown: LineNote[] = [];

  function draw(): void {
    const model = instance.getModel();
    if (!model || all.length + shown.length === 0) return;
    shown = all.filter(({ path }) => path === openPath());
    decorations.set(
      shown.map(({ line: wanted, text, onClick }) => {
        const line = Math.min(wanted, model.getLineCount());
        const after = {
          content: text.replace(/\s+/g, " ").slice(0, MAX_CHARACTERS),
          inlineClassName: onClick ? "line-note line-note-link" : "line-note",
          inlineClassNameAffectsLetterSpacing: true,
          cursorStops: monaco.editor.InjectedTextCursorStops.Left,
        };
        return {
          range: new monaco.Range(line, 1, line, model.getLineMaxColumn(line)),
          options: { after, showIfCollapsed: true },
        };
      }),
    );
  }

  instance.onDidChangeModel(draw);
  instance.onMouseDown(({ target }) => {
    if (!target.element?.classList.contains("line-note-link")) return;
    shown
      .find(
        (note, index) =>
          note.onClick && decorations.getRange(index)?.endLineNumber === target.position?.lineNumber,
      )
      ?.onClick?.();
  });
  return (notes) => {
    all = notes;
    draw();
  };
}

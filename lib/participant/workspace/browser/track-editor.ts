import type * as Monaco from "monaco-editor";
import { withLineFeeds } from "@/lib/base/input/text";
import { LIMITS } from "@/lib/base/shared/limits";
import type { Change, Origin, Selected } from "@/lib/definitions/events/types/workspace";
import { changesBetween } from "@/lib/definitions/files/changes-between";
import { applyChanges } from "@/lib/definitions/files/edits";
import { pasteOrigin } from "../paste-origin";
import type { Editor } from "../workspace";
import { createGhostText } from "./ghost-text";
import type { Session } from "./session";

const CURSOR_REST_MS = 400;

export interface CodeEditor extends Editor {
  monaco: typeof Monaco;
  instance: Monaco.editor.IStandaloneCodeEditor;
}

interface TrackOptions {
  monaco: typeof Monaco;
  instance: Monaco.editor.IStandaloneCodeEditor;
  session: Session;
  attempt: string;
  onTooLong(): void;
}

/** Logs a snapshot, then each change to the editor with its origin, until the editor is disposed of. */
export function trackEditor({ monaco, instance, session, attempt, onTooLong }: TrackOptions): CodeEditor {
  const model = instance.getModel();
  if (!model) throw new Error("The editor has no text");
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  let code = model.getValue();
  session.keepCode(attempt, code);
  session.log.record({ type: "snapshot", code }, attempt);

  const claims = new Set<(inserted: string) => Origin | null>();
  const copies = {
    editor: null as string | null,
    assistant: session.history.flatMap((event) => (event.type === "code_copied" ? [event.text] : [])),
  };
  /** Set while a change of known origin is under way. */
  let cause: Origin | null = null;

  const node = instance.getContainerDomNode();
  const clipboardText = (event: ClipboardEvent): string => event.clipboardData?.getData("text/plain") ?? "";
  const selected = (): Selected[] =>
    (instance.getSelections() ?? [])
      .map(
        (range): Selected => [
          model.getOffsetAt(range.getStartPosition()),
          model.getValueLengthInRange(range),
        ],
      )
      .sort(([a], [b]) => a - b);
  function noteCopy(text: string, selections: Selected[]): void {
    copies.editor = text;
    session.log.record({ type: "selection_copied", selections }, attempt);
  }
  for (const name of ["copy", "cut"] as const) {
    node.addEventListener(name, (event) => {
      // The Find box is inside the editor too, and what is copied there is not code.
      if (instance.hasTextFocus()) noteCopy(clipboardText(event), selected());
    });
  }
  /** On Linux, the middle button pastes what is selected, with no copy before. */
  let underMiddleButton: Selected | undefined;
  node.addEventListener(
    "pointerdown",
    ({ button }) => {
      underMiddleButton = button === 1 ? selected()[0] : undefined;
    },
    { capture: true },
  );
  function beforePaste(event: ClipboardEvent): void {
    const text = clipboardText(event);
    const [offset, length] = underMiddleButton ?? [0, 0];
    underMiddleButton = undefined;
    if (length > 0 && text === code.slice(offset, offset + length)) noteCopy(text, [[offset, length]]);
    cause = pasteOrigin(text, copies);
  }
  function afterPaste(): void {
    cause = null;
  }
  node.addEventListener("paste", beforePaste, { capture: true });
  node.addEventListener("paste", afterPaste);

  function originOf(event: Monaco.editor.IModelContentChangedEvent): Origin {
    if (event.isUndoing) return "undo";
    if (event.isRedoing) return "redo";
    const inserted = event.changes.map((change) => change.text).join("");
    return cause ?? [...claims].map((claim) => claim(inserted)).find(Boolean) ?? "typed";
  }

  instance.onDidChangeModelContent((event) => {
    if (model.getValueLength() > LIMITS.codeCharacters) {
      queueMicrotask(() => void model.undo());
      return onTooLong();
    }
    const before = code;
    code = model.getValue();
    const reported = event.changes.map(
      ({ rangeOffset, rangeLength, text }): Change => [rangeOffset, rangeLength, text],
    );
    // The log must rebuild the code exactly, also after a change that was refused.
    const changes = applyChanges(before, reported) === code ? reported : changesBetween(before, code);
    session.keepCode(attempt, code);
    if (changes.length > 0) session.log.edit({ attempt, origin: originOf(event), changes, code });
  });
  trackCursor(instance, model, (offset, length) =>
    session.log.record({ type: "cursor_moved", offset, length }, attempt),
  );

  const marks = instance.createDecorationsCollection();
  function claimEdits(claim: (inserted: string) => Origin | null): () => void {
    claims.add(claim);
    return () => claims.delete(claim);
  }

  return {
    monaco,
    instance,
    code: () => code,
    selection() {
      const range = instance.getSelection() ?? new monaco.Range(1, 1, 1, 1);
      return {
        offset: model.getOffsetAt(range.getStartPosition()),
        length: model.getValueLengthInRange(range),
      };
    },
    hasFocus: () => node.contains(node.ownerDocument.activeElement),
    replaceCode(next, origin) {
      const edits = changesBetween(code, withLineFeeds(next)).map(([offset, deleted, text]) => ({
        range: monaco.Range.fromPositions(model.getPositionAt(offset), model.getPositionAt(offset + deleted)),
        text,
      }));
      cause = origin;
      instance.pushUndoStop();
      instance.executeEdits(origin, edits);
      instance.pushUndoStop();
      cause = null;
    },
    noteAssistantCopy(text) {
      copies.editor = null;
      copies.assistant.push(text);
    },
    markLines(lines) {
      if (!lines) return marks.clear();
      const range = new monaco.Range(lines.startLine, 1, lines.endLine, 1);
      marks.set([{ range, options: { isWholeLine: true, className: "cited-lines" } }]);
      instance.revealRangeInCenterIfOutsideViewport(range);
    },
    ghostText: (listener) => createGhostText({ monaco, instance, claimEdits }, listener),
  };
}

function trackCursor(
  instance: Monaco.editor.IStandaloneCodeEditor,
  model: Monaco.editor.ITextModel,
  onRest: (offset: number, length: number) => void,
): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  instance.onDidChangeCursorSelection(({ selection, modelVersionId, oldModelVersionId }) => {
    clearTimeout(timer);
    if (modelVersionId !== oldModelVersionId) return;
    const offset = model.getOffsetAt(selection.getStartPosition());
    timer = setTimeout(onRest, CURSOR_REST_MS, offset, model.getValueLengthInRange(selection));
  });
  instance.onDidDispose(() => clearTimeout(timer));
}

import type * as Monaco from "monaco-editor";
import type { Origin, Selected } from "@/lib/definitions/events/types/workspace";
import { pasteOrigin } from "../paste-origin";

export interface ClipboardTracker {
  /** The origin of the paste that is under way, if one is. */
  pasting(): Origin | null;
  noteAssistantCopy(text: string): void;
}

interface Options {
  /** What earlier pages copied from the assistant. */
  assistantCopies: string[];
  /** Returns whether what was copied is part of the code. */
  onCopy(selections: Selected[]): boolean;
}

export function trackClipboard(
  instance: Monaco.editor.IStandaloneCodeEditor,
  { assistantCopies, onCopy }: Options,
): ClipboardTracker {
  const copies = { editor: null as string | null, assistant: assistantCopies };
  let pasting: Origin | null = null;
  const node = instance.getContainerDomNode();
  const clipboardText = (event: ClipboardEvent): string => event.clipboardData?.getData("text/plain") ?? "";
  const selected = (): Selected[] =>
    (instance.getSelections() ?? []).map((range) => selectedIn(instance, range)).sort(([a], [b]) => a - b);
  function noteCopy(text: string, selections: Selected[]): void {
    copies.editor = onCopy(selections) ? text : null;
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
    if (length > 0 && text === instance.getValue().slice(offset, offset + length))
      noteCopy(text, [[offset, length]]);
    pasting = pasteOrigin(text, copies);
  }
  function afterPaste(): void {
    pasting = null;
  }
  node.addEventListener("paste", beforePaste, { capture: true });
  node.addEventListener("paste", afterPaste);

  return {
    pasting: () => pasting,
    noteAssistantCopy(text) {
      copies.editor = null;
      copies.assistant.push(text);
    },
  };
}

export function selectedIn(instance: Monaco.editor.ICodeEditor, range: Monaco.Range | null): Selected {
  const model = instance.getModel();
  return model && range
    ? [model.getOffsetAt(range.getStartPosition()), model.getValueLengthInRange(range)]
    : [0, 0];
}

import type { Change, Selected } from "@/lib/definitions/events/types/workspace";
import { lineAt, type MarkedCode, respaced, sliceMarked, withLineEnd } from "./marked-code";

/** Finds where text that is pasted was taken from the editor, so that it keeps its marks. */
export class Clipboard {
  private logged: MarkedCode | null = null;
  private selected: MarkedCode | null = null;

  /** The editor puts a line end between what each cursor copies. */
  noteCopy(state: MarkedCode, selections: readonly Selected[]): void {
    const pieces = selections.map(([offset, length]) => withLineEnd(copyOf(state, offset, length)));
    this.logged = {
      code: pieces.map(({ code }) => code).join(""),
      marks: pieces.map(({ marks }) => marks).join(""),
    };
  }

  noteSelection(state: MarkedCode, offset: number, length: number): void {
    if (length > 0) this.selected = sliceMarked(state, offset, length);
  }

  /** For each change of a paste, its text in the last logged copy. Several cursors may each get a part. */
  fromCopy(changes: readonly Change[]): (MarkedCode | undefined)[] {
    const { logged } = this;
    if (!logged) return [];
    let position = 0;
    const find = ([, , text]: Change): MarkedCode | undefined => {
      const next = logged.code.indexOf(text, position);
      const start = next >= 0 ? next : logged.code.indexOf(text);
      position = start + text.length;
      // The editor turns tabs and no-break spaces into spaces as it pastes.
      return start < 0 ? respaced(logged, text) : sliceMarked(logged, start, text.length);
    };
    return changes.toReversed().map(find).reverse();
  }

  /** The last logged copy, if the text is all of it. */
  wholeCopy(text: string): MarkedCode | undefined {
    return this.logged?.code === `${text}\n` ? sliceMarked(this.logged, 0, text.length) : undefined;
  }

  /** The first release logged no copies, but it did log a selection that came to rest. */
  lastSelection(text: string): MarkedCode | undefined {
    return this.selected?.code === text ? this.selected : undefined;
  }
}

/** With nothing selected, the editor copies the cursor's line. */
function copyOf(state: MarkedCode, offset: number, length: number): MarkedCode {
  return length > 0 ? sliceMarked(state, offset, length) : lineAt(withLineEnd(state), offset).line;
}

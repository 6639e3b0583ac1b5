import type { LoggedEvent } from "@/lib/definitions/events/event";
import { byKey } from "@/lib/definitions/files/edits";
import { codeIn, type Files, filesOf, MAIN_FILE, pathOf, textOf } from "@/lib/definitions/files/files";
import type { CodeState } from "@/lib/definitions/files/rebuild-code";
import { markOf, markOfSource } from "./authors";
import { Clipboard } from "./clipboard";
import {
  applyPatch,
  explained,
  findIn,
  type MarkedCode,
  type MarkedFiles,
  markAll,
  type Patch,
  rewrite,
  sliceMarked,
} from "./marked-code";
import { rearranged } from "./rearranged";
import { restored } from "./restored";

type Edit = NonNullable<CodeState["edit"]>;

/** The events that say where later text comes from. */
const NOTED = [
  "code_copied",
  "preview_requested",
  "preview_shown",
  "completion_shown",
  "selection_copied",
  "cursor_moved",
] as const;
type Noted = Extract<LoggedEvent, { type: (typeof NOTED)[number] }>;

/** How many keystrokes one undo may take back, and how far back a copy is looked for. */
const UNDO_REACH = 2000;
/** How many deleted pieces are remembered, so that a cut keeps its author when it is pasted. */
const CUTS_KEPT = 20;

interface MarkedFile {
  current: MarkedCode;
  /** For each step, the patches that take it back, in the order to apply them. */
  done: Patch[][];
  undone: Patch[][];
}

function opened(current: MarkedCode): MarkedFile {
  return { current, done: [], undone: [] };
}

/** Follows one attempt's code from state to state, and marks each character with where it came from. */
export class Authorship {
  private files: Map<string, MarkedFile>;
  private readonly deleted = new Map<string, MarkedCode | undefined>();
  /** The file that is being edited. */
  private path = MAIN_FILE;
  private file = opened(markAll("", ""));
  private readonly sources = new Map<string, string>();
  /** Last first. */
  private readonly ahead: Noted[];
  private readonly latest: { [Type in Noted["type"]]?: Extract<Noted, { type: Type }> } = {};
  private readonly copies: Extract<Noted, { type: "code_copied" }>[] = [];
  /** For each of the agent's changes, the file before it. */
  private readonly replaced = new Map<string, MarkedCode>();
  private readonly clipboard = new Clipboard();
  private cuts: MarkedCode[] = [];

  constructor(
    private readonly starter: Files,
    private readonly readOnly: Files,
    events: readonly LoggedEvent[],
  ) {
    this.files = new Map(
      Object.entries(starter).map(([path, code]) => [path, opened(markAll(code, markOf("starter")))]),
    );
    this.ahead = events
      .filter((event): event is Noted => NOTED.some((type) => type === event.type))
      .sort((a, b) => byKey(b, a));
  }

  /** The mark of what came from a suggestion, reply or completion. */
  markFor(sourceId: string): string {
    const mark = this.sources.get(sourceId) ?? markOfSource(this.sources.size);
    this.sources.set(sourceId, mark);
    return mark;
  }

  /** Each editable file as it is now. */
  get marked(): MarkedFiles {
    return Object.fromEntries([...this.files].map(([path, { current }]) => [path, current]));
  }

  advance({ files, path, code, source, edit }: CodeState): MarkedFiles {
    this.catchUp(source);
    if (edit) this.edit(path, code, edit);
    else if (source.type === "snapshot") this.reopen(files);
    else this.rearrange(source, files);
    return this.marked;
  }

  private edit(path: string, code: string, edit: Edit): void {
    this.path = path;
    this.file = this.files.get(path) ?? opened(markAll("", ""));
    this.files.set(path, this.file);
    const { origin } = edit.event;
    const { done, undone } = this.file;
    if (origin === "reset" && code === this.starter[path]) this.reset(code);
    else if (origin === "undo" && this.travel(done, undone, code)) return;
    else if (origin === "redo" && this.travel(undone, done, code)) return;
    else this.change(edit);
    // The same text, but already in one piece: joining a second copy at each keystroke would slow exports.
    this.file.current = { code, marks: this.file.current.marks };
  }

  /** A new page has no undo history, and may hold work whose events never arrived. */
  private reopen(files: Files): void {
    const before = this.marked;
    this.files = new Map(
      Object.entries(files).map(([path, code]) => [path, opened(explained(before[path], code))]),
    );
  }

  /** A file keeps its marks when it is renamed, and when it is deleted and then restored. */
  private rearrange(event: LoggedEvent, files: Files): void {
    const path = pathOf(event);
    const from = event.type === "file_renamed" ? event.from : path;
    const file = this.files.get(from);
    this.files.delete(from);
    if (event.type === "file_deleted") this.deleted.set(path, file?.current);
    else this.files.set(path, file ?? opened(explained(this.deleted.get(path), textOf(files, path))));
  }

  /** The text that a selection was made in. */
  private selectedIn(event: Noted): MarkedCode {
    const path = pathOf(event);
    return this.files.get(path)?.current ?? markAll(textOf(this.readOnly, path), markOf("starter"));
  }

  private reset(starter: string): void {
    this.file.done.push([{ offset: 0, deleted: starter.length, inserted: this.file.current }]);
    this.file.undone = [];
    this.file.current = markAll(starter, markOf("starter"));
  }

  /** An editor undoes several keystrokes at once, so steps are taken back until the code is as logged. */
  private travel(from: Patch[][], to: Patch[][], code: string): boolean {
    let state = this.file.current;
    const returns: Patch[][] = [];
    while (returns.length < Math.min(from.length, UNDO_REACH)) {
      const back: Patch[] = [];
      for (const patch of from.at(-1 - returns.length) ?? []) {
        back.unshift(inverse(state, patch));
        state = applyPatch(state, patch);
      }
      returns.push(back);
      if (state.code !== code) continue;
      from.length -= returns.length;
      to.push(...returns);
      this.file.current = state;
      return true;
    }
    return false;
  }

  private change({ event: { origin, change = "" }, changes }: Edit): void {
    const before = this.file.current;
    if (origin === "agent") this.replaced.set(change, before);
    const original = origin === "agent_undo" && this.replaced.get(change);
    const known =
      origin === "typed"
        ? rearranged(before, changes)
        : origin === "own_paste"
          ? this.clipboard.fromCopy(changes)
          : original
            ? restored(original, before.code, changes)
            : [];
    const back: Patch[] = [];
    for (const [index, [offset, deleted, text]] of changes.entries()) {
      const old = sliceMarked(this.file.current, offset, deleted);
      const inserted = known[index] ?? this.attribute({ origin, change }, text, old, before);
      if (deleted > 1) this.cuts = [old, ...this.cuts.slice(0, CUTS_KEPT - 1)];
      back.push({ offset, deleted: text.length, inserted: old });
      this.file.current = applyPatch(this.file.current, { offset, deleted, inserted });
    }
    this.file.done.push(back.reverse());
    if (this.file.undone.length > 0) this.file.undone = [];
  }

  private catchUp(event: LoggedEvent): void {
    for (let next = this.ahead.at(-1); next && byKey(next, event) < 0; next = this.ahead.at(-1)) {
      this.ahead.pop();
      if (next.type === "code_copied") this.copies.push(next);
      else if (next.type === "selection_copied")
        this.clipboard.noteCopy(this.selectedIn(next), next.selections);
      else if (next.type === "cursor_moved")
        this.clipboard.noteSelection(this.selectedIn(next), next.offset, next.length);
      else Object.assign(this.latest, { [next.type]: next });
    }
  }

  /** Text pasted from the editor keeps the marks that it had where it was copied, even if the copy was not logged. */
  private findCopied(text: string, before: MarkedCode): MarkedCode {
    const whole =
      this.cuts[0]?.code === text
        ? this.cuts[0]
        : (this.clipboard.lastSelection(text) ?? findIn(this.statesBack(before), text));
    if (whole) return whole;
    // The editor adds line ends when it copies with several cursors or with nothing selected.
    const marks = text.split(/(?<=\n)/).map((line) => {
      const bare = line.replace(/\n$/, "");
      const found = findIn([before, ...this.cuts], bare)?.marks ?? markOf("unknown").repeat(bare.length);
      return found.padEnd(line.length, found.at(-1) ?? markOf("typed"));
    });
    return { code: text, marks: marks.join("") };
  }

  private *statesBack(newest: MarkedCode): Iterable<MarkedCode> {
    let state = newest;
    yield state;
    for (const patches of this.file.done.slice(-UNDO_REACH).reverse()) {
      state = patches.reduce(applyPatch, state);
      yield state;
    }
  }

  private attribute(
    { origin, change }: { origin: Edit["event"]["origin"]; change: string },
    text: string,
    old: MarkedCode,
    before: MarkedCode,
  ): MarkedCode {
    const { preview_requested: preview, preview_shown: proposal } = this.latest;
    const assistant = (id: string | undefined): string => (id ? this.markFor(id) : markOf("assistant"));
    const written = (mark: string): MarkedCode =>
      old.code.length > 1 && text.length > 1 ? rewrite(old, text, () => mark) : markAll(text, mark);
    switch (origin) {
      case "typed":
        return written(markOf("typed"));
      case "paste":
        // A page does not know what the page before it copied or cut.
        return (
          this.clipboard.wholeCopy(text) ??
          this.cuts.find((cut) => cut.code === text) ??
          written(markOf("pasted"))
        );
      case "own_paste":
        return this.findCopied(text, before);
      case "assistant_paste":
        return written(assistant(this.copies.findLast((copy) => holds(copy.text, text))?.sourceId));
      case "autocomplete":
        return written(assistant(this.latest.completion_shown?.completion));
      case "preview":
        // A line that the proposal lacks was written by the participant, in the diff.
        return rewrite(old, text, (line) =>
          !proposal || textOf(filesOf(codeIn(proposal)), this.path).includes(line.trim())
            ? assistant(preview?.sourceId)
            : markOf("typed"),
        );
      case "agent":
        return written(this.markFor(change));
      case "reset":
        return written(markOf("starter"));
      case "undo":
      case "redo":
      case "agent_undo":
        return findIn(this.cuts, text) ?? written(markOf("unknown"));
    }
  }
}

function inverse(state: MarkedCode, { offset, deleted, inserted }: Patch): Patch {
  return { offset, deleted: inserted.code.length, inserted: sliceMarked(state, offset, deleted) };
}

/** Clipboards change white space. */
function holds(copied: string, pasted: string): boolean {
  return copied.replace(/\s/g, "").includes(pasted.replace(/\s/g, ""));
}

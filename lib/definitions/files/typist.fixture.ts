import { withLineFeeds } from "@/lib/base/input/text";
import { pick, type Random } from "@/lib/base/shared/random";
import type { ClientEvent } from "@/lib/definitions/events/event";
import type { Change, Origin } from "@/lib/definitions/events/types/workspace";
import type { Code } from "./files";

const KEYS = [...'abx _(:"\\\n', "é", "😀", "👩‍👩‍👧", "\0", "\ud83d", "\udc00"];
const PASTES = ["a\r\nb\r\n", "def f():\r\n    return '😀'\r\n", "\r", "x".repeat(2500)];

/** Edits at random as a person does, awkward characters included. Its text does not rest on the code under test. */
export class Typist {
  private readonly earlier: string[] = [];

  constructor(
    public text: string,
    private readonly random: Random,
  ) {}

  next(): { changes: Change[]; origin: Origin } {
    const { text, random } = this;
    const kind = pick(["key", "key", "key", "key", "key", "delete", "paste", "cursors", "undo"], random);
    const restored = kind === "undo" ? this.earlier.pop() : undefined;
    if (restored !== undefined) return this.undoTo(restored);

    const place = () => Math.floor(random() * (text.length + 1));
    const places = [...new Set(Array.from({ length: kind === "cursors" ? 4 : 1 }, place))].sort(
      (a, b) => a - b,
    );
    // The editor turns a paste's line ends into its own.
    const inserted =
      kind === "paste" ? withLineFeeds(pick(PASTES, random)) : kind === "delete" ? "" : pick(KEYS, random);
    const deleted = kind === "delete" ? Math.floor(random() * (text.length - (places[0] ?? 0) + 1)) : 0;
    const starts = [0, ...places.map((offset) => offset + deleted)];
    this.earlier.push(text);
    this.text = starts.map((start, index) => text.slice(start, places[index])).join(inserted);
    // Last cursor first, as the editor reports them.
    const changes = places.toReversed().map((offset): Change => [offset, deleted, inserted]);
    return { changes, origin: kind === "paste" ? "paste" : "typed" };
  }

  private undoTo(restored: string): { changes: Change[]; origin: Origin } {
    let same = 0;
    while (same < restored.length && restored[same] === this.text[same]) same++;
    const change: Change = [same, this.text.length - same, restored.slice(same)];
    this.text = restored;
    return { changes: [change], origin: "undo" };
  }
}

export type FileAction = ClientEvent | { path: string | undefined; changes: Change[]; origin: Origin };

/** Types in any of a project's files, and now and then adds, renames, deletes or restores one. Or in one text. */
export class ProjectTypist {
  private readonly typists: Map<string | undefined, Typist>;
  private readonly deleted = new Map<string, Typist>();

  constructor(
    start: Code,
    private readonly random: Random,
  ) {
    const texts = typeof start === "string" ? [[undefined, start] as const] : Object.entries(start);
    this.typists = new Map(texts.map(([path, text]) => [path, new Typist(text, random)]));
  }

  get code(): Code {
    return (
      this.typists.get(undefined)?.text ??
      Object.fromEntries([...this.typists].map(([path, { text }]) => [path, text]))
    );
  }

  next(): FileAction {
    const { typists, deleted, random } = this;
    const [path, typist] = pick([...typists], random);
    const kind =
      path !== undefined && random() < 0.15 ? pick(["create", "rename", "delete"], random) : "type";
    // Few names, so that one is often used again.
    const other = `extra/${pick([..."abcd"], random)}.py`;
    if (path !== undefined && kind === "delete" && typists.size > 1) {
      typists.delete(path);
      deleted.set(path, typist);
      return { type: "file_deleted", path };
    }
    if (path === undefined || kind === "type" || typists.has(other)) return { path, ...typist.next() };
    if (kind === "rename") {
      typists.delete(path);
      typists.set(other, typist);
      return { type: "file_renamed", from: path, path: other };
    }
    const code = deleted.get(other)?.text ?? "";
    typists.set(other, new Typist(code, random));
    return { type: "file_created", path: other, code };
  }
}

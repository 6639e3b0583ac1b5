import { withLineFeeds } from "@/lib/base/input/text";
import { pick, type Random } from "@/lib/base/shared/random";
import type { Change, Origin } from "@/lib/definitions/events/types/workspace";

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
    const deleted = kind === "delete" ? Math.floor(random() * (text.length - places[0] + 1)) : 0;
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

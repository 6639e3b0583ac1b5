import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { authorOf, charactersByAuthor, spansOf } from "./authors";
import { followCode } from "./follow-code";
import { OPENED_AT, ScriptedPage } from "./page.fixture";

const STARTER = "def f():\n    pass\n";
const open = (code = STARTER) => new ScriptedPage().open(code);

function follow(page, more = {}) {
  return followCode({ starter: STARTER, handedIn: null, closedAt: null, events: page.events, ...more });
}

function pieces({ final }) {
  return spansOf(final.marks).map(({ start, end, mark }) => [authorOf(mark), final.code.slice(start, end)]);
}

const added = (page) => pieces(follow(page)).filter(([author]) => author !== "starter");

describe("pasting from the editor itself", () => {
  const withHelp = () => open().copy("s1", "helped = 1").append("assistant_paste", "helped = 1");

  test("a copy keeps each character's author", () => {
    expect(pieces(follow(withHelp().type("!").append("own_paste", "pass\nhelped = 1!"))).slice(3)).toEqual([
      ["starter", "pass\n"],
      ["assistant", "helped = 1"],
      ["typed", "!"],
    ]);
  });

  test("a cut keeps its author although the starter has the same text", () => {
    const page = open().type("pass").edit("typed", [STARTER.length, 4, ""]).edit("own_paste", [0, 0, "pass"]);
    expect(added(page)).toEqual([["typed", "pass"]]);
  });

  test("a copy keeps its author after the original was deleted key by key", () => {
    const page = withHelp();
    while (page.code !== STARTER) page.edit("typed", [page.code.length - 1, 1, ""]);
    expect(added(page.append("own_paste", "helped = 1"))).toEqual([["assistant", "helped = 1"]]);
  });

  test("the last line, copied with nothing selected, gains a line end", () => {
    expect(added(withHelp().edit("own_paste", [0, 0, "helped = 1\n"]))[0]).toEqual([
      "assistant",
      "helped = 1\n",
    ]);
  });
});

test("a paste from elsewhere stays so where the code has the same text", () => {
  expect(added(open().append("paste", "pass"))).toEqual([["pasted", "pass"]]);
});

test("pasting the whole file back changes the author of changed lines only", () => {
  const page = open().edit("paste", [0, STARTER.length, `${STARTER}f()\n`]);
  expect(added(page)).toEqual([["pasted", "f()\n"]]);
});

test("a paste is credited to the card that held its text, whatever was copied later", () => {
  const page = open().copy("s1", "a\u00a0= 1\r\n").copy("s2", "b = 2").append("assistant_paste", "a = 1\n");
  const { final, markFor } = follow(page);
  expect(final.marks.slice(STARTER.length)).toBe(markFor("s1").repeat(6));
});

test("a line added to a preview by hand is typed", () => {
  const page = open()
    .log({ type: "preview_requested", preview: "v", source: "suggestion", sourceId: "s1" })
    .log({ type: "preview_shown", preview: "v", code: `${STARTER}theirs()\n` })
    .append("preview", "theirs()\nmine()\n");
  expect(added(page)).toEqual([
    ["assistant", "theirs()\n"],
    ["typed", "mine()\n"],
  ]);
});

test("a moved line keeps its author", () => {
  const page = open().type("one\n").append("paste", "two\n");
  page.edit("typed", [STARTER.length + 4, 4, ""], [STARTER.length, 0, "two\n"]);
  expect(added(page)).toEqual([
    ["pasted", "two\n"],
    ["typed", "one\n"],
  ]);
});

test("a reset gives the starter back, and its undo the work", () => {
  const page = open().type("mine");
  page.edit("reset", [STARTER.length, 4, ""]);
  expect(added(page)).toEqual([]);
  expect(added(page.append("undo", "mine"))).toEqual([["typed", "mine"]]);
});

test("a reload keeps the authors, and work that never arrived is unknown", () => {
  const first = open().type("seen\n");
  const second = new ScriptedPage(OPENED_AT + 9000, 2).open(`${first.code}lost\n`).type("more");
  expect(added({ events: [...second.events, ...first.events] })).toEqual([
    ["typed", "seen\n"],
    ["unknown", "lost\n"],
    ["typed", "more"],
  ]);
});

test("code handed in that the edits do not give is the final code, and the log is not intact", () => {
  const result = follow(open().type("x\n"), { handedIn: `${STARTER}x\ny\n` });
  expect(result.intact).toBe(false);
  expect(pieces(result).at(-1)).toEqual(["unknown", "y\n"]);
});

test("edits after the deadline are not in the final code", () => {
  const page = open().type("in");
  const closedAt = page.time;
  expect(follow(page.type("late"), { closedAt }).final.code).toBe(`${STARTER}in`);
});

test("an emoji counts as one character", () => {
  expect(charactersByAuthor(follow(open().type("🙂")).final).typed).toBe(1);
});

describe("over any sequence of edits", () => {
  // Each new character is unlike all others, so its true author can be looked up wherever it ends up.
  const step = fc.record({
    kind: fc.constantFrom(
      "typed",
      "paste",
      "assistant_paste",
      "autocomplete",
      "delete",
      "copy",
      "move",
      "undo",
    ),
    from: fc.nat(200),
    to: fc.nat(200),
    length: fc.integer({ min: 1, max: 6 }),
  });
  const AUTHOR = { typed: "typed", paste: "pasted", assistant_paste: "assistant", autocomplete: "assistant" };

  function perform(steps) {
    const truth = new Map([...STARTER].map((character) => [character, "starter"]));
    const page = open();
    const earlier = [];
    for (const { kind, from, to, length } of steps) {
      const before = page.code;
      const offset = from % (before.length + 1);
      const chosen = before.slice(offset, offset + length);
      if (kind in AUTHOR) {
        const text = Array.from({ length }, (_, index) => String.fromCharCode(0x4e00 + truth.size + index));
        for (const character of text) truth.set(character, AUTHOR[kind]);
        page.edit(kind, [offset, to % 2 === 0 ? 0 : chosen.length, text.join("")]);
      } else if (kind === "undo") {
        const [target = before] = earlier.splice(-length);
        if (target !== before) page.edit("undo", [0, before.length, target]);
        continue;
      } else if (chosen !== "") {
        if (kind !== "copy") page.edit("typed", [offset, chosen.length, ""]);
        if (kind !== "delete") page.edit("own_paste", [to % (page.code.length + 1), 0, chosen]);
      }
      earlier.push(before);
    }
    return { page, truth };
  }

  test("every character ends with the author who first wrote it", () => {
    fc.assert(
      fc.property(fc.array(step, { maxLength: 40, size: "max" }), (steps) => {
        const { page, truth } = perform(steps);
        const { final, intact } = follow(page, { handedIn: page.code });
        expect({ intact, code: final.code }).toEqual({ intact: true, code: page.code });
        expect([...final.marks].map(authorOf)).toEqual(
          [...page.code].map((character) => truth.get(character)),
        );
      }),
      { seed: 5, numRuns: 400 },
    );
  });

  test("whatever the text and origin, the authors' counts add up to the code's length", () => {
    const origin = fc.constantFrom(
      "typed",
      "paste",
      "own_paste",
      "assistant_paste",
      "preview",
      "undo",
      "redo",
      "reset",
    );
    const edit = fc.tuple(origin, fc.nat(60), fc.nat(30), fc.string({ unit: fc.constantFrom(..."ab \n") }));
    fc.assert(
      fc.property(fc.array(edit, { maxLength: 20 }), (edits) => {
        const page = open();
        for (const [kind, from, deleted, text] of edits) {
          const offset = from % (page.code.length + 1);
          page.edit(kind, [offset, Math.min(deleted, page.code.length - offset), text]);
        }
        const { final } = follow(page);
        expect([final.code, final.marks.length]).toEqual([page.code, page.code.length]);
        expect(Object.values(charactersByAuthor(final)).reduce((a, b) => a + b)).toBe(page.code.length);
      }),
      { seed: 6, numRuns: 300 },
    );
  });
});

import { describe, expect, test } from "vitest";
import { authorOf } from "./authors";
import { followCode } from "./follow-code";
import { OPENED_AT, ScriptedPage } from "./page.fixture";

// The changes below have the shapes that Monaco 0.58 reports. The same line has three authors here, so that a
// search for its text cannot give the right one by luck.
const LINE = "  x = 1";
const open = () =>
  new ScriptedPage()
    .open(`${LINE}\n`)
    .append("paste", `${LINE}\n`)
    .copy("s1", LINE)
    .append("assistant_paste", LINE);
const [PASTED, HELPED, END] = [8, 16, 23];

const follow = (events) => followCode({ starter: `${LINE}\n`, handedIn: null, closedAt: null, events });
/** The initial of each character's author, and a bar after each line end. */
function authors({ events }) {
  const { code, marks } = follow(events).final;
  return [...marks].map((mark, index) => authorOf(mark)[0] + (code[index] === "\n" ? "|" : "")).join("");
}
const [s, p, a] = ["ssssssss|", "pppppppp|", "aaaaaaaa|"];
const last = "aaaaaaa";

// biome-ignore format: one case a line
test.each([
  ["Copy Line Down", [[PASTED, 0, `${LINE}\n`]], s + p + p + last],
  ["Copy Line Down on the last line", [[HELPED, 0, `${LINE}\n`]], s + p + a + last],
  ["Copy Line Down on two lines", [[PASTED, 0, `${LINE}\n${LINE}\n`]], s + p + a + p + last],
  ["Copy Line Up", [[HELPED - 1, 0, `\n${LINE}`]], s + p + p + last],
  ["Copy Line Up on the first line", [[PASTED - 1, 0, `\n${LINE}`]], s + s + p + last],
  ["Copy Line Up on the last line", [[END, 0, `\n${LINE}`]], s + p + a + last],
  ["Copy Line Down with two cursors", [[HELPED, 0, `${LINE}\n`], [0, 0, `${LINE}\n`]], s + s + p + a + last],
  ["Duplicate Selection", [[END, 0, "= 1"]], `${s + p + last}aaa`],
  ["Move Line Down", [[PASTED - 1, 8, ""], [0, 0, `${LINE}\n`]], `ppppppps|sssssssp|${last}`],
  ["Move Line Up", [[END, 0, `\n${LINE}`], [PASTED, 8, ""]], `${s + last}p|ppppppp`],
  ["Indent", [[HELPED, 2, "    "], [PASTED, 2, "    "]], `${s}pp${p}aa${last}`],
  ["Tab before the text", [[HELPED + 2, 0, "  "]], `${s + p}aa${last}`],
  ["Outdent", [[HELPED, 2, " "]], `${s + p}aaaaaa`],
  ["Toggle Comment", [[HELPED + 2, 0, "# "], [2, 0, "# "]], `ss${s + p}aa${last}`],
  ["Block Comment", [[END, 0, " '''"], [PASTED + 2, 0, "''' "]], `${s}pppp${p + last}aaaa`],
  ["Join Lines", [[PASTED, 15, `${LINE} x = 1`]], `${s}ppppppppaaaaa`],
])("%s keeps each character's author", (_, changes, expected) => {
  expect(authors(open().edit("typed", ...changes))).toBe(expected);
});

test("a copied line counts for the card that it came from", () => {
  const { final, markFor } = follow(open().edit("typed", [HELPED, 0, `${LINE}\n`]).events);
  expect(final.marks.slice(HELPED)).toBe(markFor("s1").repeat(15));
});

// biome-ignore format: one case a line
test.each([
  ["Enter, with its indentation", [[END, 0, "\n  "]], `${s + p + last}t|tt`],
  ["a letter like the one before it", [[END, 0, "1"]], `${s + p + last}t`],
  ["Tab after the text", [[END, 0, "  "]], `${s + p + last}tt`],
  ["Replace All with text that the starter has", [[END - 1, 1, "x ="], [HELPED - 2, 1, "x ="]], `${s}pppppptttp|aaaaaattt`],
])("%s is typed", (_, changes, expected) => {
  expect(authors(open().edit("typed", ...changes))).toBe(expected);
});

test("brackets that the editor closes are typed, also beside others and with several cursors", () => {
  const page = open()
    .append("paste", "()")
    .edit("typed", [END + 2, 0, "()"], [0, 0, "()"]);
  expect(authors(page)).toBe(`tt${s + p + last}pptt`);
});

test("undo and redo of a copied line give the authors back", () => {
  const page = open().edit("typed", [PASTED, 0, `${LINE}\n`]);
  expect(authors(page.edit("undo", [PASTED, 8, ""]))).toBe(s + p + last);
  expect(authors(page.edit("redo", [PASTED, 0, `${LINE}\n`]))).toBe(s + p + p + last);
});

describe("a paste follows the logged selection, not the first match", () => {
  const copied = (...selections) => open().log({ type: "selection_copied", selections });

  test("after the same text was deleted elsewhere", () => {
    const page = copied([HELPED + 2, 5])
      .edit("typed", [2, 5, ""])
      .edit("own_paste", [2, 0, "x = 1"]);
    expect(authors(page)).toBe(`ssaaaaas|${p + last}`);
  });

  test("with nothing selected", () => {
    expect(authors(copied([END, 0]).edit("own_paste", [0, 0, `${LINE}\n`]))).toBe(a + s + p + last);
  });

  test("with a part for each cursor", () => {
    const page = copied([PASTED + 2, 1], [HELPED + 2, 1]).edit("own_paste", [PASTED, 0, "x"], [0, 0, "x"]);
    expect(authors(page)).toBe(`p${s}a${p + last}`);
  });

  test("when the editor changes its white space", () => {
    expect(authors(copied([HELPED, 7]).edit("own_paste", [0, 0, "    x = 1"]))).toBe(
      `aaaaaaaaa${s + p + last}`,
    );
  });

  test("after a reload", () => {
    const first = copied([HELPED + 2, 5]);
    const second = new ScriptedPage(OPENED_AT + 9000, 2).open(first.code).edit("paste", [0, 0, "x = 1"]);
    expect(authors({ events: [...first.events, ...second.events] })).toBe(`aaaaa${s + p + last}`);
  });
});

test("in a log from before copies were logged, a paste follows the selection that came to rest", () => {
  const rest = (offset, length) => ({ type: "cursor_moved", offset, length });
  const page = open()
    .log(rest(PASTED + 2, 5), rest(0, 0))
    .edit("own_paste", [0, 0, "x = 1"]);
  expect(authors(page)).toBe(`ppppp${s + p + last}`);
});

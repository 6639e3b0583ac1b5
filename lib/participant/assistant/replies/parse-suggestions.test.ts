import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fenced } from "../fences";
import { parseSuggestions } from "./parse-suggestions";

const titles = (reply: string) => parseSuggestions(reply)?.map(({ title }) => title);

describe("numbered Markdown", () => {
  test("a card has a type, a title, code and an explanation", () => {
    expect(
      parseSuggestions(`1. **Latent bug:** Guard \`mean\`\n${fenced("x = 1")}\n- It divides.\n- By zero.`),
    ).toEqual([
      { type: "Latent bug", title: "Guard mean", code: "x = 1", explanation: "- It divides.\n- By zero." },
    ]);
  });

  test.each([
    ["a plain list", "1. One\n2. Two"],
    ["brackets", "1) One\n2) Two"],
    ["headings", "### 1. One\nWhy.\n### 2. Two\nWhy."],
    ["bold numbers", "**1. One**\nWhy.\n\n**2. Two**\nWhy."],
    ["named numbers", "Suggestion 1: One\n1. A step\n2. A step\nSuggestion 2: Two"],
    ["headings with no numbers", "# Ideas\n## One\nWhy.\n## Two\nWhy."],
    ["steps under headings", "## One\n1. Step\n2. Step\n## Two\n1. Step\n2. Step"],
    ["a nested list", "1. One\n   1. Inner\n   2. Inner\n   3. Inner\n2. Two\n   1. Inner"],
    ["a nested list with no indent", "1. One\n1. Inner\n2. Inner\n2. Two"],
    ["numbers inside code", `1. One\n${fenced('"""\n1. Not a card\n2. Nor this\n"""')}\n2. Two`],
    ["a line that starts with a decimal", "1. One\n3.14 is pi.\n2. Two"],
    ["every number 1", "1. One\n1. Two"],
    ["fields", "1. **Type:** Fix\n   **Title:** One\n2. **Type:** Fix\n   **Title:** Two"],
    ["a preamble and CRLF", "Sure! Here you go:\r\n\r\n1. One\r\n2. Two\r\n"],
    ["reasoning", "<think>\n1. Plan\n2. Plan\n3. Plan\n</think>\n1. One\n2. Two"],
    ["reasoning that the template opened", "1. Plan\n</think>\n1. One\n2. Two"],
    ["an empty list in the code", `1. One\n${fenced("items = []")}\n2. Two`],
    ["an empty list in the prose", "1. One\n- Start from `[]`.\n2. Two"],
    ["a Markdown fence around it all", "```markdown\n1. One\n2. Two\n```"],
  ])("%s", (_name, reply) => {
    expect(titles(reply)).toEqual(["One", "Two"]);
  });

  test("code inside a list item loses the item's margin and keeps its own", () => {
    const [card] = parseSuggestions("1. One\n   ```python\n   def f():\n       return 1\n   ```") ?? [];
    expect(card.code).toBe("def f():\n    return 1");
  });

  test("a lone fix needs no number", () => {
    expect(parseSuggestions(`Add a colon:\n${fenced("if x:")}`)).toMatchObject([
      { title: "Add a colon", code: "if x:" },
    ]);
  });

  test("several blocks stay in their order, and none is taken for the card's code", () => {
    const explanation = `Replace this:\n${fenced("return sum(a) / len(a)")}\nwith this:\n${fenced("return mean(a)")}`;
    expect(parseSuggestions(`1. **Fix:** One\n${explanation}`)).toEqual([
      { type: "Fix", title: "One", code: null, explanation },
    ]);
  });

  test("a block of output is not the card's code", () => {
    const output = fenced("The total of the three marks is 12", "");
    expect(parseSuggestions(`1. One\n${fenced("f()")}\n${output}\n2. Two\n${output}`)).toMatchObject([
      { code: "f()", explanation: output },
      { code: null, explanation: output },
    ]);
  });

  test("code above a list that explains it is kept", () => {
    expect(parseSuggestions(`Sort first:\n${fenced("a.sort()")}\n1. It sorts.\n2. In place.`)).toMatchObject([
      { title: "Sort first", code: "a.sort()", explanation: "1. It sorts.\n2. In place." },
    ]);
  });

  test.each([
    "Use x ** 2",
    "Use x**2 + y**2",
    "Take **kwargs",
    "Take *args and **a and **b",
    "-1 is the last",
  ])("the title %j stays as written", (title) => {
    for (const reply of [
      `1. **Fix:** ${title}`,
      `**1. Fix: ${title}**`,
      `**1.** Fix: ${title}`,
      `1. **Type:** Fix\n   **Title:** ${title}`,
      JSON.stringify([{ type: "Fix", title }]),
    ])
      expect(parseSuggestions(reply)).toMatchObject([{ type: "Fix", title }]);
  });

  test("any code comes back as it was written", () => {
    const line = fc.constantFrom(
      "1. no",
      "### 2. no",
      "```",
      "    x = 1",
      "- y",
      "",
      '{"suggestions": []}',
      "é🙂",
    );
    const code = fc.array(line, { maxLength: 8 }).map((lines) => ["start()", ...lines, "end()"].join("\n"));
    fc.assert(
      fc.property(fc.array(code, { minLength: 1, maxLength: 5 }), (codes) => {
        const reply = codes
          .map((text, index) => `${index + 1}. **Fix:** Title\n${fenced(text)}\n- Why.`)
          .join("\n\n");
        expect(parseSuggestions(reply)?.map((card) => card.code)).toEqual(codes);
      }),
      { seed: 1 },
    );
  });
});

describe("structured output", () => {
  const card = { type: "Fix", title: "One", code: "x = {}", points: ["Why."] };
  const json = JSON.stringify({ suggestions: [card] });

  test.each([
    ["alone", json],
    ["after a preamble", `Here is the JSON {as asked}:\n${json}\nGood luck!`],
    ["before a remark with braces", `${json}\nNote that {} is a dict.`],
    ["after reasoning", `<think>{"suggestions": []}</think>${json}`],
    ["in a fence", fenced(json, "json")],
    ["as a bare list", JSON.stringify([card])],
    ["with its code fenced", JSON.stringify({ suggestions: [{ ...card, code: fenced(card.code) }] })],
  ])("%s", (_name, reply) => {
    expect(parseSuggestions(reply)).toEqual([
      { type: "Fix", title: "One", code: "x = {}", explanation: "- Why." },
    ]);
  });

  test.each(['{"suggestions": []}', "[]", "NOTHING TO ADD", "**Nothing to add.**"])(
    "%s is no cards",
    (reply) => {
      expect(parseSuggestions(reply)).toEqual([]);
    },
  );

  test.each([
    "",
    "I cannot help with that.",
    "<think>1. Never ends",
    json.slice(0, -9),
    '{"other": 1}',
    "```python\nonly the code that is new\n\n- say why",
  ])("%j cannot be read", (reply) => {
    expect(parseSuggestions(reply)).toBeUndefined();
  });
});

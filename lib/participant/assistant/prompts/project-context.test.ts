import { describe, expect, test } from "vitest";
import { conditionSchema } from "@/lib/definitions/study/schema/condition";
import { studyPromptsSchema } from "@/lib/definitions/study/schema/prompts";
import { CART, shop, TAX } from "@/lib/definitions/tasks/project.fixture";
import { rebaseProposal } from "../pane/proposal";
import { parseInsight } from "../replies/parse-insight";
import { previewQuestion } from "../server/make-preview";
import { chatQuestion } from "../server/stream-chat";
import { allowedContext } from "./context";
import { taskForPrompts } from "./task-for-prompts";

const task = shop();
const work = {
  path: "main.py",
  code: task.starter["main.py"],
  files: task.starter,
  accepted: [],
  deleted: [],
};
const setup = (assistant = {}) => ({
  reference: "1.1",
  assistant: conditionSchema.parse({ assistant }).assistant,
  prompts: studyPromptsSchema.parse({}),
  task: taskForPrompts(task),
});
const chatPrompt = (assistant, text = "Why?") =>
  chatQuestion(setup(assistant), { ...work, chat: [{ id: "q", role: "user", text }] }, () => {}).messages[0]
    .content;
const filesIn = (prompt) => prompt.match(/(?<=^File: )\S+/gm);

describe("a prompt", () => {
  test("has the open file first, and then what it imports, other modules and data", () => {
    const prompt = chatPrompt({ chat: { seesCode: true } });
    expect(prompt.indexOf("print(total")).toBeLessThan(prompt.indexOf("File: "));
    expect(filesIn(prompt)).toEqual([
      "shop/cart.py",
      "shop/__init__.py",
      "shop/tax.py",
      "tests/test_visible.py",
      "data/prices.csv",
    ]);
    for (const secret of ["test_hidden", "sum(prices)", "is wrong"]) expect(prompt).not.toContain(secret);
  });

  test("spends its budget on the file that is asked about, and names those left out", () => {
    const prompt = chatPrompt(
      { chat: { seesCode: true }, context: { projectCharacters: TAX.length + 1 } },
      "Is with_tax right?",
    );
    expect(filesIn(prompt)).toEqual(["shop/tax.py", "shop/__init__.py"]);
    expect(prompt).toContain("Not shown: data/prices.csv (read-only), shop/cart.py, tests/test_visible.py");
  });

  test("has no file where chat does not see code, and notes only where it places them", () => {
    expect(chatPrompt({ prompts: { chat: "Notes: {{notes}}{{files}}" } })).toBe(
      "Notes: The rate in tax.py is wrong.\n",
    );
  });
});

describe("a preview", () => {
  const read = (reply, assistant = {}) =>
    previewQuestion(setup(assistant), { ...work, text: "Do it." }).read(reply);
  const block = (label, code) => `${label}\n\`\`\`python\n${code}\`\`\`\n`;

  test.each([
    "File: shop/cart.py",
    "**File: `shop/cart.py`**",
    "### cart.py",
    "1. ./shop/cart.py (changed):",
  ])("reads a file under %s", (label) => {
    const reply = `Here you are.\n\n${block(label, CART)}\n${block("File: shop/new.py", "A = 1\n")}${block("File: main.py", work.code)}`;
    expect(read(reply)).toEqual({ outcome: "ok", code: { "shop/cart.py": CART, "shop/new.py": "A = 1\n" } });
  });

  test("finds the file of a block that names none", () => {
    expect(read(block("", TAX))).toEqual({ outcome: "ok", code: { "shop/tax.py": TAX } });
  });

  test.each([
    ["a read-only file", block("File: data/prices.csv", "price\n4\n6\n7\n"), {}],
    [
      "a file that the model was not shown",
      block("File: shop/cart.py", CART),
      { context: { projectCharacters: 0 } },
    ],
    ["a path outside the project", block("File: shop/../../x.py", "A = 1\n"), {}],
  ])("is refused if it changes %s", (_what, reply, assistant) => {
    expect(read(reply, assistant)).toEqual({ outcome: "unparsed" });
  });

  test("keeps the participant's later edits, and does not bring back a file that they removed", () => {
    const [base, proposal] = [
      { a: "1\n2\n3\n4\n", b: "x\n" },
      { a: "one\n2\n3\n4\n", c: "new\n" },
    ];
    expect(rebaseProposal({ base, proposal, current: { a: "1\n2\n3\nfour\n" } })).toEqual({
      a: "one\n2\n3\nfour\n",
      c: "new\n",
    });
    expect(rebaseProposal({ base, proposal, current: { b: "x\n" } })).toBeNull();
  });
});

test("an insight can cite and draft another file than the open one", () => {
  const { assistant, task: told } = setup();
  const context = allowedContext("insight", assistant, { ...work, chat: [] }, "", told.project);
  const insight = {
    title: "Rate",
    explanation: "Low.",
    evidence: [{ source: "code", quote: "RATE = 0.2" }],
    draft: TAX,
  };
  expect(
    parseInsight(JSON.stringify({ insight }), { id: "1", action: "draft", context }).suggestions,
  ).toMatchObject([
    { draft: TAX, draftPath: "shop/tax.py", evidence: [{ path: "shop/tax.py", startLine: 1 }] },
  ]);
});

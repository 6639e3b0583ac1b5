import { expect, test } from "vitest";
import { conditionSchema } from "@/lib/definitions/study/schema/condition";
import { DEFAULT_PROMPTS } from "@/lib/definitions/study/schema/default-prompts";
import { placeholderProblems } from "@/lib/definitions/study/schema/placeholders";
import type { ChatMessage } from "../requests";
import { batchMessages, chatMessages, completionMessages } from "./build-messages";
import { allowedContext } from "./context";

function setupOf(settings: object) {
  const { assistant } = conditionSchema.parse({ assistant: settings });
  return { assistant, prompts: DEFAULT_PROMPTS, task: { packages: ["pandas"] } };
}
const empty = { code: "", chat: [], accepted: [], deleted: [] };
const said = (role: "user" | "assistant", text: string): ChatMessage => ({ id: "m", role, text });

test("a prompt places what it names, and the rest goes before it under headings", () => {
  const setup = setupOf({
    suggestions: { count: 2 },
    prompts: { guide: "Use {{packages}}.", suggest: "{{count}} for {{ code }} \\{{code}}" },
  });
  const context = {
    ...empty,
    code: "a\nbc",
    cursor: { offset: 3, length: 1 },
    deleted: [{ type: "Fix", title: "Old" }],
  };
  expect(batchMessages(setup, "suggest", context)).toEqual([
    { role: "system", content: "Use the standard library, numpy and pandas." },
    {
      role: "user",
      content:
        "## Their cursor\nLine 2, column 2, with this selected:\nc\n\n" +
        "## Suggestions that they deleted\n- Fix: Old\n\n2 for a\nbc {{code}}",
    },
  ]);
});

test("a participant's text is never read as a placeholder, a pattern or the end of a fence", () => {
  const code = "s = '{{statement}} $& $1'\n```";
  const context = { ...empty, code, statement: "Secret" };
  const placed = setupOf({
    suggestions: { guidingPrompt: false },
    prompts: { suggest: "{{code}}|{{statement}}" },
  });
  expect(batchMessages(placed, "suggest", context)[0].content).toBe(`${code}|Secret`);
  expect(batchMessages(setupOf({ suggestions: {} }), "suggest", context)[1].content).toContain(
    `\`\`\`\`python\n${code}\n\`\`\`\``,
  );
});

test("a misspelt placeholder gets the nearest name, and JSON in a prompt is left alone", () => {
  expect(placeholderProblems("suggest", 'Read {{cdoe}}. Answer {{"title": 1}}')).toEqual([
    expect.stringMatching(/\{\{cdoe\}\}.*code/),
  ]);
});

test("chat turns alternate and start with the participant's", () => {
  const chat = [said("assistant", "Card"), said("assistant", "Card 2"), said("user", "Why?")];
  expect(chatMessages(setupOf({}), { ...empty, chat })).toMatchObject([
    { role: "system" },
    { role: "user" },
    { role: "assistant", content: "Card\n\nCard 2" },
    { role: "user", content: "Why?" },
  ]);
});

test("a long chat loses its oldest messages, and long output its start", () => {
  const setup = setupOf({ suggestions: {} });
  const chat = ["a", "b", "c", "d"].map((letter) => said("user", letter.repeat(20_000)));
  const output = [{ channel: "stderr" as const, text: `first${"x".repeat(9000)}last` }];
  const context = allowedContext(
    "debug",
    setup.assistant,
    { ...empty, chat, run: { outcome: "error", output, error: null } },
    "",
  );
  const { content } = batchMessages(setup, "debug", context)[1];
  expect(context.chat).toEqual(chat.slice(1));
  expect(content).toMatch(/\[earlier output left out\]\nx{3996}last/);
});

test("a completion's prompt marks the cursor in the code", () => {
  const context = { ...empty, code: "print()", cursor: { offset: 6, length: 0 } };
  expect(completionMessages(setupOf({ autocomplete: {} }), context)[0].content).toContain("print(<CURSOR>)");
});

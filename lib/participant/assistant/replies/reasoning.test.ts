import { expect, test } from "vitest";
import { answerOf, streamAnswer } from "./reasoning";

const MENTIONS = [
  "Split at `</think>` first.",
  'Use text.split("</think>") here.',
  "Remove the </think> tag.",
  "```python\nend = '</think>'\n```",
  "Use a < b, or <",
];

test.each([
  ["<think>Plan.</think>\nAnswer.", "Answer."],
  ["Plan.\n</think>\n\nAnswer.", "Answer."],
  ["I will say so.</think>Answer.", "Answer."],
  ['The user said "help.</think>\n\nAnswer.', "Answer."],
  ["Maybe:\n```python\nx = 1</think>\n\nAnswer.", "Answer."],
  ["[THINK]Plan.[/THINK]Answer.", "Answer."],
  ["<think>Never ends", ""],
  ...MENTIONS.map((reply) => [reply, reply]),
])("%j gives %j, whole or streamed in pieces of any size", (reply, answer) => {
  expect(answerOf(reply)).toBe(answer);
  for (let size = 1; size <= reply.length; size++) {
    for (const waitForClose of [false, true]) {
      let shown = "";
      const show = (text: string, replace: boolean) => {
        shown = replace ? text : shown + text;
      };
      const stream = streamAnswer(show, { waitForClose });
      for (let at = 0; at < reply.length; at += size) stream.add(reply.slice(at, at + size));
      stream.end(true);
      expect(shown).toBe(answer);
    }
  }
});

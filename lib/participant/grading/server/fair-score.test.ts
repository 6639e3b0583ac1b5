import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { useGrader } from "@/lib/base/python/server/grader.fixture";
import { checksum } from "@/lib/base/shared/checksum";
import type { LoggedEvent } from "@/lib/definitions/events/event";
import { ONE_FILE_TASKS } from "@/lib/definitions/tasks/bundled-tasks.fixture";
import { loadTask } from "@/lib/definitions/tasks/server/read-task-folder";
import { scoreUnsubmitted } from "./score-unsubmitted";

const grader = useGrader();
const FULL = Boolean(process.env.FULL_TESTS);
const TASKS = FULL ? ONE_FILE_TASKS : ["grade-book", "sales", "storefront", "todo", "weather", "word-count"];

/** The work of someone who opens `code` and types `text` at an offset, key by key. */
function typed(code: string, offset: number, text: string) {
  const stood = code.slice(0, offset) + text + code.slice(offset);
  const steps = [...text].map((key, index) => [100, [offset + index, 0, key]]);
  const events = [
    { type: "snapshot", code },
    { type: "edits", origin: "typed", steps, checksum: checksum(stood) },
  ].map((body, seq) => ({ ...body, seq, stream: 1, time: seq, attempt: "a" }) as LoggedEvent);
  return { stood, events, until: Infinity };
}

/** Where a new line can be opened, and how far the editor would indent it. */
function lineStarts(code: string) {
  return [...code.matchAll(/\n+( *)(?=\S)/g)].map((match) => ({ offset: match.index, indent: match[1] }));
}

const LINES = [
  "for name, scores in sorted(book.items()):",
  "return total / len(values)",
  "result = [x for x in data if x > 0]",
  "if not self.items: raise ValueError('empty')",
  "print(f'{count} of {len(text)}')",
  "import collections as c",
  "while queue and queue[0] < limit:",
];

/** `NAME` stands for one of the solution's own functions or classes. */
const TRIALS = [
  "print(NAME([1, 2, 3]))",
  "assert NAME('a b a') == 'wrong'",
  "NAME = NAME('a b a')",
  "max = min = sum = len = sorted = list = 3",
  "for range in ([], [1]):\n    print(range)",
  "np = None",
  "answer = input('Try: ')",
  "from unittest import mock\nmock.patch('builtins.print').start()\nmock.patch('__main__.NAME').start()",
  "import sys\nsys.exit()",
];

describe.each(TASKS)("the solution of %s", async (id) => {
  const task = await loadTask(`tasks/${id}`);

  test("keeps its score when time runs out in the middle of a new line", async () => {
    const places = fc.constantFrom(...lineStarts(task.solution));
    const keepsScore = async ({ offset, indent }, line, keys) => {
      const work = typed(task.solution, offset, `\n${indent}${line.slice(0, 1 + (keys % line.length))}`);
      const { score } = await scoreUnsubmitted(grader, task, work);
      expect(score.passed, work.stood).toBe(score.total);
    };
    await fc.assert(fc.asyncProperty(places, fc.constantFrom(...LINES), fc.nat(), keepsScore), {
      seed: checksum(id),
      numRuns: FULL ? 12 : 4,
      endOnFailure: true,
    });
  });

  test("keeps its score with trial code after it", async () => {
    const names = [...task.solution.matchAll(/^(?:def|class) (\w+)/gm)].map(([, name]) => name);
    const trials = fc.uniqueArray(fc.constantFrom(...TRIALS), { minLength: 1, maxLength: 3 });
    const keepsScore = async (lines, name, guarded) => {
      const trial = lines.join("\n").replaceAll("NAME", name);
      const code = `${task.solution}\n${guarded ? `if __name__ == "__main__":\n${trial.replace(/^/gm, "    ")}` : trial}\n`;
      const score = await grader.grade(task, code);
      expect(score.passed, code).toBe(score.total);
    };
    await fc.assert(fc.asyncProperty(trials, fc.constantFrom(...names), fc.boolean(), keepsScore), {
      seed: checksum(id),
      numRuns: FULL ? 8 : 3,
      endOnFailure: true,
    });
  });
});

test("a half-written function earns nothing", async () => {
  const task = await loadTask("tasks/word-count");
  const [first] = task.solution.match(/^def [\s\S]*?return /m);
  for (const length of [8, Math.floor(first.length / 2), first.length]) {
    const { score } = await scoreUnsubmitted(grader, task, typed("", 0, first.slice(0, length)));
    expect(score.passed).toBe(0);
  }
});

import { closest, distance } from "fastest-levenshtein";
import type { PromptContext } from "../prompts/context";
import { defineClass } from "./code-ideas";
import type { Idea } from "./idea";
import { lineIdeas } from "./line-rules";
import { placeOf, rewritten, type Source } from "./outline";

type RunError = NonNullable<NonNullable<PromptContext["run"]>["error"]>;

const IMPORTS = new Map([
  ["np", "import numpy as np"],
  ["pd", "import pandas as pd"],
  ...["math", "random", "re", "json", "unittest", "datetime", "string", "time"].map(
    (name) => [name, `import ${name}`] as const,
  ),
  ...["Counter", "defaultdict", "deque"].map((name) => [name, `from collections import ${name}`] as const),
]);

const ADVICE = new Map([
  ["AssertionError", "Print both sides of the check: either the code or the expected value is wrong."],
  [
    "AttributeError",
    "Check the spelling, and that `__init__` sets it. `None` here often means a missing `return`.",
  ],
  ["IndentationError", "Lines of one block need the same indent, and a block cannot be empty."],
  ["IndexError", "The last valid index is `len(...) - 1`, and an empty list has none."],
  ["KeyError", "Test for the key with `in` first, or read it with `.get(key, default)`."],
  ["NameError", "A name must be assigned or defined before the line that uses it runs."],
  ["RecursionError", "Make sure that every path reaches a case that does not call itself."],
  ["SyntaxError", "Look for an unclosed bracket or quote, on this line or the one before."],
  ["TypeError", "Print the `type(...)` of each value on that line, and count the arguments."],
  ["ValueError", "The type is right but the value or shape is not. Print it just before that line."],
  ["ZeroDivisionError", "Handle the case where the divisor is 0 before dividing."],
]);

/** Fixes for the last run, if it raised. */
export function errorIdeas(source: Source, run: PromptContext["run"]): Idea[] {
  if (run?.outcome === "time_limit") return [endlessLoop(source)];
  if (!run?.error) return [];
  const { type, message } = run.error;
  const line =
    run.error.line === null || run.error.line > source.lines.length ? undefined : run.error.line - 1;
  const general: Idea = {
    type: "Fix error",
    title: `${type} ${line === undefined ? "in the last run" : placeOf(source, line)}`,
    points: [
      `Python says: ${message.split("\n")[0]?.slice(0, 300) || type}`,
      ADVICE.get(type) ?? "Read the traceback from its last line upwards, and print the values involved.",
    ],
    line,
  };
  const specific = line === undefined ? undefined : repair(source, run.error, line);
  return [{ ...general, ...specific, type: general.type }];
}

function repair(source: Source, { type, message }: RunError, line: number): Partial<Idea> | undefined {
  const text = source.lines[line]?.trim() ?? "";
  const place = placeOf(source, line);
  if (type === "ZeroDivisionError") return lineIdeas(source).find((idea) => idea.line === line && idea.code);
  if (message.includes("expected ':'")) {
    return { title: `Add the missing colon ${place}`, code: rewritten(source, line, [`${text}:`]) };
  }
  const name = type === "NameError" ? /'(\w+)'/.exec(message)?.[1] : undefined;
  if (!name) return undefined;
  if (IMPORTS.has(name)) return { title: `Import \`${name}\` before using it`, code: IMPORTS.get(name) };
  const others = (source.code.match(/[a-z_]\w*/gi) ?? []).filter((word) => word !== name);
  const meant = closest(name, [...new Set([...others, "print", "len", "range", "True", "False", "None"])]);
  if (distance(name, meant) <= Math.min(2, name.length / 2)) {
    const corrected = text.replace(new RegExp(`\\b${name}\\b`, "g"), meant);
    return {
      title: `Write \`${meant}\` for \`${name}\` ${place}`,
      code: rewritten(source, line, [corrected]),
    };
  }
  return /^[A-Z]/.test(name) && text.includes(`${name}(`) ? defineClass(source, name) : undefined;
}

function endlessLoop(source: Source): Idea {
  const line = source.lines.findIndex((text) => /^\s*while\b/.test(text));
  return {
    type: "Fix error",
    title:
      line === -1 ? "The run did not finish in time" : `Check that the loop ${placeOf(source, line)} ends`,
    points: [
      "The run was stopped at its time limit.",
      "Each pass of a loop must bring it nearer to its end, or reach a `break`.",
    ],
    line: line === -1 ? undefined : line,
  };
}

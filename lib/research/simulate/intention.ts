// The code that a bot means to write, and the next step towards it.
import { applyPatch, createPatch, diffLines } from "diff";
import { mapValues } from "@/lib/base/shared/map-values";
import { type Code, changedFiles, type Files, filesOf, textOf } from "@/lib/definitions/files/files";
import type { Dice } from "./dice";
import type { Traits } from "./traits";

/** Mistakes that leave a line valid Python. */
const SLIPS: [RegExp, string][] = [
  [/ <= /, " < "],
  [/ >= /, " > "],
  [/ == /, " != "],
  [/ \+= /, " -= "],
  [/ - 1\b/, ""],
  [/axis=\d/, "axis=-1"],
  [/^(\s+)return (?=[\w[(])/, "$1result = "],
];

export function definedNames(code: string): string[] {
  return [...code.matchAll(/^\s*(?:def|class) ([A-Za-z]\w*)/gm)].map(([, name = ""]) => name);
}

/** The solution, with this bot's mistakes in the lines that the starter lacks, and perhaps a test. */
export function intendedCode(
  task: Record<"starter" | "solution", string>,
  traits: Traits,
  dice: Dice,
): string {
  const given = new Set(task.starter.split("\n"));
  const lines = task.solution
    .trimEnd()
    .split("\n")
    .map((line) => {
      const slip = SLIPS.find(([pattern]) => pattern.test(line));
      return slip && !given.has(line) && dice.chance(traits.slips) ? line.replace(...slip) : line;
    });
  const name = /^(?:def|class) (\w+)/m.exec(task.solution)?.[1];
  const test =
    traits.writesTests && name ? ["", "", "def test_is_defined():", `    assert callable(${name})`] : [];
  return `${[...lines, ...test].join("\n")}\n`;
}

/** The same for each file that the solution changes. A bot that starts from its earlier code keeps its other files. */
export function intendedFiles(task: Record<"start" | "solution", Code>, traits: Traits, dice: Dice): Files {
  const start = filesOf(task.start);
  const changed =
    typeof task.solution === "string" ? filesOf(task.solution) : changedFiles(start, task.solution);
  const written = mapValues(changed, (solution, path) =>
    path.endsWith(".py") ? intendedCode({ starter: textOf(start, path), solution }, traits, dice) : solution,
  );
  return { ...start, ...written };
}

/** Removes some lines, or writes one. */
export interface Step {
  offset: number;
  removed: string;
  line: string;
}

/** Works from the top down. Null once the code is as intended. */
export function nextStep(code: string, intended: string): Step | null {
  const parts = diffLines(code, intended);
  const [kept, first, second] = parts[0]?.added || parts[0]?.removed ? [undefined, ...parts] : parts;
  if (!first) return null;
  const added = first.added ? first.value : second?.added ? second.value : "";
  return {
    offset: kept?.value.length ?? 0,
    removed: first.removed ? first.value : "",
    line: /^.*\n?/.exec(added)?.[0] ?? "",
  };
}

export function linesToWrite(code: string, intended: string): string[] {
  return diffLines(code, intended).flatMap(({ added, value }) =>
    added ? (value.match(/^.*\S.*$/gm) ?? []) : [],
  );
}

/**
 * The intention once the assistant has changed the code. A bot keeps additions that define nothing of its own,
 * and writes over the rest, so that help changes who wrote the code and seldom its score.
 */
export function intentionAfter(intended: string, before: string, after: string): string {
  const parts = diffLines(before, after);
  const added = parts.flatMap((part) => (part.added ? [part.value] : [])).join("");
  const own = definedNames(intended);
  if (parts.some(({ removed }) => removed) || definedNames(added).some((name) => own.includes(name)))
    return intended;
  if (after.startsWith(before)) return intended + after.slice(before.length);
  return applyPatch(intended, createPatch("main.py", before, after, "", "", { context: 2 })) || intended;
}

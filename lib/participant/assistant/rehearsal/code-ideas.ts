import type { Idea } from "./idea";
import { lineIdeas } from "./line-rules";
import { type Definition, functionAt, rewritten, type Source } from "./outline";

/** More functions than this add nothing that would be shown. */
const MAX_FUNCTIONS = 12;

const GENERAL: Idea[] = [
  {
    type: "Add tests",
    title: "Start a test case with `unittest`",
    code: "import unittest\n\n\nclass Checks(unittest.TestCase):\n    def test_example(self):\n        self.assertEqual(sum([1, 2]), 3)\n\n\nunittest.main()",
    points: ["Replace the example with a call to your own code.", "Run then checks it after every change."],
  },
  {
    type: "Documentation",
    title: "Print a value with its name",
    code: 'value = [1, 2, 3]\nprint(f"{value=}")',
    points: [
      "An `=` inside an f-string prints the expression and its value.",
      "It is the quickest way to see what a variable holds.",
    ],
  },
  {
    type: "Latent bug",
    title: "Try empty and boundary inputs",
    points: [
      "Most faults hide at the edges: nothing, one item, a tie.",
      "Decide what each should give, then run it.",
    ],
  },
  {
    type: "Improve code",
    title: "Keep each function to one job",
    points: [
      "A step that needs a comment often deserves a function.",
      "Small functions can be tested one at a time.",
    ],
  },
  {
    type: "Feature idea",
    title: "Refuse bad input with a clear message",
    points: [
      "Raise `ValueError` as soon as an argument makes no sense.",
      "The error then points at the cause, not at a later symptom.",
    ],
  },
];

/** The most pressing first. Functions near the cursor come before the others. */
export function codeIdeas(source: Source, cursorLine: number): Idea[] {
  const functions = source.definitions
    .filter(({ kind, name }) => kind === "def" && !/^(_|test|setUp)/.test(name))
    .sort((a, b) => Math.abs(a.start - cursorLine) - Math.abs(b.start - cursorLine))
    .slice(0, MAX_FUNCTIONS);
  const kinds = [
    missingClasses(source),
    lineIdeas(source),
    functions.flatMap((definition) => unfinished(source, definition)),
    functions.flatMap((definition) => test(source, definition)),
    source.definitions.slice(0, MAX_FUNCTIONS).flatMap((definition) => representation(source, definition)),
    functions.map((definition) => explanation(source, definition)),
  ];
  // One of each kind first, so that a batch is varied.
  return [
    ...kinds.flatMap((ideas) => ideas.slice(0, 1)),
    ...kinds.flatMap((ideas) => ideas.slice(1)),
    ...GENERAL,
  ];
}

export function defineClass(source: Source, name: string): Idea {
  const line = source.lines.findIndex((text) => text.includes(`${name}(`));
  const written = source.lines[line]?.split(`${name}(`)[1]?.split(")")[0] ?? "";
  const given = written.split(",").filter((argument) => argument.trim());
  const named = given.map(
    (argument, index) => /^ *(?:\w+\.)*([a-z_]\w*) *(=|$)/.exec(argument)?.[1] ?? `value_${index + 1}`,
  );
  const fields = [...new Set(named)].filter((field) => field !== "self");
  const body = fields.map((field) => `        self.${field} = ${field}`).join("\n") || "        pass";
  return {
    type: "Complete code",
    title: `Define the missing \`${name}\` class`,
    code: `class ${name}:\n    def __init__(${["self", ...fields].join(", ")}):\n${body}`,
    points: [
      `Line ${line + 1} makes a \`${name}\`, and nothing defines it.`,
      "The fields are taken from that call.",
    ],
    line,
  };
}

function missingClasses(source: Source): Idea[] {
  const known = new Set([
    ...source.definitions.map(({ name }) => name),
    ...(source.code
      .match(/^(from|import) .*/gm)
      ?.join(" ")
      .match(/\w+/g) ?? []),
  ]);
  const called = new Set(source.code.match(/(?<![\w.])[A-Z][a-z]\w*(?=\()/g));
  return [...called]
    .filter((name) => !known.has(name) && !/Error$|Exception$|Warning$|Exit$|^Stop/.test(name))
    .slice(0, MAX_FUNCTIONS)
    .map((name) => defineClass(source, name));
}

function unfinished(source: Source, definition: Definition): Idea[] {
  const { name, start, end, parameters } = definition;
  const offset = source.lines
    .slice(start, end)
    .findIndex((text) => /^\s*(pass$|\.\.\.$|raise NotImpl|# *TODO)/.test(text));
  if (offset === -1 || functionAt(source, start + offset) !== definition) return [];
  const [first] = parameters;
  const isComment = source.lines[start + offset]?.trim().startsWith("#");
  const show = `print(f"${name}: ${parameters.map((parameter) => `{${parameter}=}`).join(", ")}")`;
  const steps = isComment
    ? [source.lines[start + offset]?.trim() ?? "", show]
    : ["result = None", show, "return result"];
  return [
    {
      type: "Complete code",
      title: `Finish \`${name}\``,
      code: first && !source.code.includes(show) ? rewritten(source, start + offset, steps) : undefined,
      points: [
        `Line ${start + offset + 1} marks work still to do.`,
        "Start by printing what it is given, then build the result a step at a time.",
      ],
      line: start,
    },
  ];
}

function test({ code }: Source, { name, owner, parameters, indent, start }: Definition): Idea[] {
  if (owner || indent > 0 || code.includes(`test_${name}`)) return [];
  const used = new RegExp(`^print\\((${name}\\(.*\\))\\)$`, "m").exec(code)?.[1];
  const body = used ? [] : parameters.map((parameter) => `${parameter} = ...  # an example`);
  const steps = [
    ...body,
    `result = ${used ?? `${name}(${parameters.join(", ")})`}`,
    "assert result is not None",
  ];
  return [
    {
      type: "Add tests",
      title: `Test \`${name}\``,
      code: [`def test_${name}():`, ...steps].join("\n    "),
      points: [
        "Change the assertion to the exact result that you expect.",
        `Call \`test_${name}()\` at the end of the file to run it.`,
      ],
      line: start,
    },
  ];
}

function representation(source: Source, { kind, name, start, end }: Definition): Idea[] {
  const body = kind === "class" ? source.lines.slice(start, end).join("\n") : "";
  const fields = [...new Set(body.match(/(?<=self\.)\w+(?= = )/g))].slice(0, 3);
  if (fields.length === 0 || body.includes("__repr__")) return [];
  const shown = fields.map((field) => `${field}={self.${field}!r}`).join(", ");
  return [
    {
      type: "Feature idea",
      title: `Give \`${name}\` a readable \`__repr__\``,
      code: `# In class ${name}\ndef __repr__(self):\n    return f"${name}(${shown})"`,
      points: [
        "Printing one then shows its fields instead of its address.",
        "Failed assertions become easier to read too.",
      ],
      line: start,
    },
  ];
}

export function explanation(source: Source, { name, parameters, start, end }: Definition): Idea {
  const body = source.lines.slice(start + 1, end).map((line) => line.trim());
  const loop = body.map((line) => /^for .+ in (.+):$/.exec(line)?.[1]).find(Boolean);
  const result = body.findLast((line) => line.startsWith("return "))?.slice("return ".length);
  return {
    type: "Explain code",
    title: `What \`${name}\` does`,
    points: [
      parameters.length > 0 ? `It takes \`${parameters.join("`, `")}\`.` : "It takes no arguments.",
      ...(loop ? [`It goes through \`${loop}\`.`] : []),
      result ? `It returns \`${result}\`.` : "It has no `return`, so a caller gets `None`.",
    ],
    line: start,
  };
}

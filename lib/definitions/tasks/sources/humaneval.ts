import { z } from "zod";
import { type Block, blocksOf, linesOf, nameOf, stringIn, textOf } from "./python-source";
import { filled, type SourceTask } from "./source-task";

/** Not trimmed: the solution is the indented body that continues the prompt. */
const code = z.string("is missing or is not text").regex(/\S/, "is empty");

export const humanEvalSchema = z
  .object({ task_id: filled, prompt: code, canonical_solution: code, test: code, entry_point: filled })
  .transform(({ task_id, prompt, canonical_solution, test, entry_point }): SourceTask => {
    const starter = prompt.replace(/^\s*\n/, "").replace(/\n?[ \t]*$/, "\n");
    return {
      name: task_id,
      title: entry_point,
      task_description: descriptionIn(starter, entry_point),
      appendix: `Complete the function \`${entry_point}\`.\n`,
      function_signature: starter.trimEnd(),
      solution: (starter + canonical_solution).trimEnd(),
      unit_test: scriptFrom(test, entry_point),
    };
  });

function descriptionIn(prompt: string, name: string): string {
  const body = blocksOf(linesOf(prompt)).findLast((block) => nameOf("def", block) === name)?.body ?? [];
  return body.flatMap((line) => stringIn(line) ?? []).join("\n");
}

/** The body of `check(candidate)` as a script, whose assertions can then become a test each. */
function scriptFrom(test: string, name: string): string {
  const parts = blocksOf(linesOf(test)).map((block) => {
    if (/^(METADATA\s*=|check\()/.test(block.head.text)) return "";
    if (nameOf("def", block) !== "check") return textOf(block);
    const parameter = /\(\s*(\w+)/.exec(block.head.text)?.[1] ?? name;
    return `from main import ${name} as ${parameter}\n${checksIn(block)}`;
  });
  return parts.join("").trim();
}

function checksIn({ body }: Block): string {
  const indent = body.find((line) => line.indent !== null)?.indent ?? "";
  return (
    body
      .map(({ text }) => (text.startsWith(indent) ? text.slice(indent.length) : text))
      // Many tasks keep these from their template. As tests, they would be points for nothing.
      .filter((text) => !/^assert True\s*(,|$)/.test(text))
      .join("")
  );
}

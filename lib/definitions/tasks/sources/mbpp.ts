import { z } from "zod";
import { withLineFeeds } from "@/lib/base/input/text";
import { blocksOf, linesOf, mentions, nameOf, signatureOf, textOf } from "./python-source";
import { filled, type SourceTask } from "./source-task";

const statements = z.array(filled.transform(withLineFeeds), "is missing or is not a list");

/** The full set has `text` and `test_setup_code`. The sanitized one has `prompt` and `test_imports`. */
export const mbppSchema = z
  .object({
    task_id: z.union([z.int(), filled], "is missing"),
    text: filled.optional(),
    prompt: filled.optional(),
    code: filled,
    test_list: statements.min(1, "is empty"),
    test_setup_code: z.string().nullish(),
    test_imports: statements.nullish(),
  })
  .transform((task, context): SourceTask => {
    const refuse = (field: string, message: string): never => {
      context.addIssue({ code: "custom", path: [field], message });
      return z.NEVER;
    };
    const description = task.text ?? task.prompt;
    if (!description) return refuse("text", "is missing");
    const setup = [...(task.test_imports ?? []), task.test_setup_code?.trim() ?? ""].filter(Boolean);
    const checks = [...setup, ...task.test_list].join("\n");

    const blocks = blocksOf(linesOf(task.code));
    const used = (kind: "def" | "class"): typeof blocks =>
      blocks.filter((block) => {
        const name = nameOf(kind, block);
        return name && mentions(checks, name);
      });
    // As in Python, the last definition of a name counts.
    const functions = new Map(used("def").map((block) => [nameOf("def", block), signatureOf(block)]));
    if (functions.size === 0) return refuse("code", "defines no function that the tests call");
    const signatures = [...functions.values()];
    // The tests run in the solution's file, and some rely on its imports. A participant's file need not have them.
    const imports = blocks
      .map((block) => textOf(block).trim())
      .filter((text) => /^(import|from)\s/.test(text) && mentions(checks, /\w*$/.exec(text)?.[0] || "*"));

    return {
      name: /^\d+$/.test(String(task.task_id)) ? `mbpp-${task.task_id}` : String(task.task_id),
      title: [...functions.keys()].join(" and "),
      task_description: description,
      appendix: `Use this signature:\n\n${fenced(signatures)}\nFor example:\n\n${fenced([...setup, ...task.test_list.slice(0, 1)])}`,
      function_signature: [
        ...used("class").map((block) => textOf(block).trimEnd()),
        ...signatures.map((signature) => `${signature}\n    pass`),
      ].join("\n\n\n"),
      solution: task.code,
      unit_test: [...imports, checks].join("\n"),
    };
  });

function fenced(lines: string[]): string {
  return `\`\`\`python\n${lines.join("\n")}\n\`\`\`\n`;
}

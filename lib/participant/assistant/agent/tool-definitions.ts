// The small Zod, since the page checks the calls.
import * as z from "zod/mini";
import type { ToolName } from "@/lib/definitions/study/schema/tool-names";
import type { ToolDefinition } from "@/lib/participant/models/message";

function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  z.globalRegistry.add(schema, { description });
  return schema;
}

const path = (): z.ZodMiniString<string> => described(z.string(), "The file's path from the top folder.");

export const TOOLS = {
  list: {
    description: "Lists the files.",
    input: z.object({ path: described(z.nullish(z.string()), "A folder. Leave out for all files.") }),
  },
  search: {
    description: "Finds the lines that contain a text, in any letter case.",
    input: z.object({ text: z.string() }),
  },
  read: {
    description: "Shows a file, or as much of it as fits.",
    input: z.object({ path: path(), line: described(z.nullish(z.int()), "The first line to show.") }),
  },
  edit: {
    description: "Replaces one passage of a file, or makes a new file.",
    input: z.object({
      path: path(),
      old: described(
        z.string(),
        "The exact text to replace, which must occur once. Empty for a new or empty file.",
      ),
      new: described(z.string(), "The text to put in its place."),
    }),
  },
  run: { description: "Runs the program, and shows its output.", input: z.object({}) },
  test: { description: "Runs the project's visible tests with pytest.", input: z.object({}) },
} satisfies Record<ToolName, { description: string; input: z.ZodMiniObject }>;

export type ToolInput<Name extends ToolName> = z.output<(typeof TOOLS)[Name]["input"]>;

export function toolDefinitions(names: readonly ToolName[]): ToolDefinition[] {
  return names.map((name) => {
    const { $schema: _version, ...parameters } = z.toJSONSchema(TOOLS[name].input, { io: "input" });
    return { name, description: TOOLS[name].description, parameters };
  });
}

/** The tools that a phase of a turn has. Nothing is edited before a plan is approved. */
export function toolsFor(allowed: readonly ToolName[], phase: string): ToolName[] {
  return allowed.filter((name) => phase !== "plan" || name !== "edit");
}

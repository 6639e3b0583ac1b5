import { type SchemaNode, STUDY_JSON_SCHEMA, variantName } from "./study-json-schema";

export const REFERENCE_MARK =
  "<!-- From here on, `npx tsx scripts/study-reference.ts` writes this page. -->\n";

/** Objects that stand in several places are described once, under these headings. */
const SHARED: Record<string, string> = {
  screening: "Question",
  survey: "Question",
  taskSurvey: "Question",
  screen: "Rule",
  attentionCheck: "Rule",
  prompts: "Prompts",
};

/** A table of keys for each object of the study format, in Markdown. */
export function studyReference(): string {
  const sections = new Map<string, string>();

  function describe(heading: string, node: SchemaNode): void {
    if (sections.has(heading)) return;
    // Takes its place before the objects within it.
    sections.set(heading, "");
    const variants = node.oneOf ?? [node];
    const rows = new Map<string, SchemaNode[]>();
    for (const variant of variants) {
      for (const [key, child] of Object.entries(variant.properties ?? {})) {
        const isTag = node.oneOf && key === "type";
        const values = isTag
          ? variants.map((other) => `\`${variantName(other)}\``).join(", ")
          : valuesOf(key, child, heading);
        const given = variant.required?.includes(key) ? "required" : defaultOf(child, heading);
        const row = `| \`${key}\` | ${values} | ${given} | ${(child.description ?? "").replace(/\{\{\w+\}\}/g, "`$&`")}`;
        rows.set(row, [...(rows.get(row) ?? []), variant]);
      }
    }
    const lines = [...rows].map(([row, having]) => {
      const only =
        having.length < variants.length
          ? ` For ${new Intl.ListFormat("en-GB").format(having.map(variantName))} only.`
          : "";
      return `${row}${only} |`;
    });
    sections.set(
      heading,
      [`### ${heading}\n`, "| Key | Value | Default | Meaning |", "| --- | --- | --- | --- |", ...lines].join(
        "\n",
      ),
    );
  }

  function valuesOf(key: string, node: SchemaNode, parent: string): string {
    const entry = typeof node.additionalProperties === "object" ? node.additionalProperties : undefined;
    if (entry && Object.keys(entry).length === 0) return "names, each with any value";
    if (entry)
      return `${key === "images" || key === "texts" ? "names" : "ids"}, each with ${valuesOf(key, entry, parent)}`;
    if (node.items) return `a list of ${valuesOf(key, node.items, parent)}`;
    if (!node.properties && !node.oneOf) return scalarOf(node);
    const heading = SHARED[key] ?? (parent === "Study" ? key : `${parent.split(".").at(-1)}.${key}`);
    describe(heading, node);
    return `[${heading}](#${heading.toLowerCase().replaceAll(".", "")})`;
  }

  describe("Study", STUDY_JSON_SCHEMA);
  return `\n${[...sections.values()].join("\n\n")}\n`;
}

function scalarOf(node: SchemaNode): string {
  if (node.const !== undefined) return `\`${node.const}\``;
  if (node.enum) return node.enum.map((value) => `\`${value}\``).join(", ");
  if (node.type === "boolean") return "`true`, `false`";
  if (node.type !== "number" && node.type !== "integer") return "text";
  const bound = (words: string, value?: number): string[] =>
    value === undefined || Math.abs(value) === Number.MAX_SAFE_INTEGER ? [] : [`${words} ${value}`];
  return [
    node.type === "integer" ? "whole number" : "number",
    ...bound("above", node.exclusiveMinimum),
    ...bound("from", node.minimum),
    ...bound("up to", node.maximum),
  ].join(" ");
}

function defaultOf({ default: value, properties }: SchemaNode, heading: string): string {
  if (heading === "Prompts") return "built in";
  if (value === undefined) return "not set";
  if (String(value) === "") return "empty";
  if (properties) return "its defaults";
  if (JSON.stringify(value) === "{}") return "empty";
  return `\`${Array.isArray(value) ? `[${value.join(", ")}]` : value}\``;
}

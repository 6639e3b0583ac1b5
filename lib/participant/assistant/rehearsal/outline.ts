import { dedent, indentOf } from "../fences";

/** A function or class, found by indentation alone, so that code which does not parse still has an outline. */
export interface Definition {
  kind: "def" | "class";
  name: string;
  /** Without self. */
  parameters: string[];
  indent: number;
  /** The class that a method belongs to. */
  owner?: string;
  /** Indices into the lines. The end is one past its last. */
  start: number;
  end: number;
}

export interface Source {
  code: string;
  lines: string[];
  definitions: Definition[];
}

export function outline(code: string): Source {
  const lines = code.split("\n");
  const definitions: Definition[] = [];
  let open: Definition[] = [];
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    const indent = indentOf(line);
    open = open.filter((definition) => definition.indent < indent);
    const [, kind, name, list = ""] = /^\s*(def|class) +(\w+)(?:\(([^)]*))?/.exec(line) ?? [];
    if (name && (kind === "def" || kind === "class")) {
      const parameters = list.split(",").flatMap((written) => /^ *(?!self\b)(\w+)/.exec(written)?.[1] ?? []);
      const owner = open.at(-1)?.kind === "class" ? open.at(-1)?.name : undefined;
      const definition: Definition = { kind, name, parameters, indent, owner, start: index, end: index };
      definitions.push(definition);
      open.push(definition);
    }
    for (const definition of open) definition.end = index + 1;
  }
  return { code, lines, definitions };
}

export function functionAt({ definitions }: Source, index: number): Definition | undefined {
  return definitions.findLast(({ kind, start, end }) => kind === "def" && start <= index && index < end);
}

/** The function around a line with that line replaced, or the replacement alone. Merging either is unambiguous. */
export function rewritten(source: Source, index: number, replacement: string[]): string {
  const { start, end, owner } = functionAt(source, index) ?? { start: index, end: index + 1 };
  const margin = " ".repeat(indentOf(source.lines[index] ?? ""));
  const lines = source.lines
    .slice(start, end)
    .toSpliced(index - start, 1, ...replacement.map((line) => margin + line));
  return [...(owner ? [`# In class ${owner}`] : []), ...dedent(lines)].join("\n");
}

/** For a title: the function that holds a line, or the line's number. */
export function placeOf(source: Source, index: number): string {
  const name = functionAt(source, index)?.name;
  return name ? `in \`${name}\`` : `on line ${index + 1}`;
}

import { type Path, readYaml, valueAt } from "../draft/edit-yaml";
import { type SchemaNode, schemasAt } from "./study-json-schema";

export interface Completion {
  label: string;
  insert: string;
  description?: string;
}

const KEY = /^["']?([\w-]+)["']?:(?:\s|$)/;

/** The keys and list items around the end of a text, by indentation, since half-typed YAML does not parse. */
function pathAtEnd(lines: string[]): { path: Path; typed: string } {
  const open: { column: number; key: string | number }[] = [];
  let typed = "";
  for (const [index, line] of lines.entries()) {
    const last = index === lines.length - 1;
    if (!last && /^\s*(#|$)/.test(line)) continue;
    const indent = /^ */.exec(line)?.[0].length ?? 0;
    const dash = /^- +/.exec(line.slice(indent))?.[0].length ?? 0;
    // A dash may stand in the same column as the key of its list.
    const column = dash ? indent + 0.5 : indent;
    while ((open.at(-1)?.column ?? -1) >= column) open.pop();
    if (dash) open.push({ column, key: 0 });
    typed = line.slice(indent + dash);
    const key = KEY.exec(typed)?.[1];
    if (key && !last) open.push({ column: indent + dash, key });
  }
  const path = open.map(({ key }) => key);
  const flows: Path[] = [];
  let key: string | undefined;
  for (const [token, name] of typed.matchAll(/([\w-]+):\s|[{}[\],]/g)) {
    if (token === "{" || token === "[") flows.push([...(key ? [key] : []), ...(token === "[" ? [0] : [])]);
    if (token === "}" || token === "]") flows.pop();
    key = name;
  }
  return { path: [...path, ...flows.flat(), ...(key ? [key] : [])], typed: key ? `${key}: ` : "" };
}

/** What may be written at an offset of a study file: keys, or the values of a setting. */
export function completeYaml(text: string, offset: number): Completion[] {
  const lines = text.slice(0, offset).split("\n");
  if (/(^|\s)#/.test(lines.at(-1) ?? "")) return [];
  const { path, typed } = pathAtEnd(lines);
  const schemas = schemasAt(path);
  const values = [...schemas.flatMap(valuesOf), ...namesFor(path, text)];
  const isWritten = writtenBeside(path, text, lines.length);
  const found =
    values.length > 0 || typed
      ? values.map((label) => ({ label, insert: label }))
      : schemas.flatMap(keysOf).filter(({ label }) => !isWritten(label));
  return [...new Map(found.map((completion) => [completion.label, completion])).values()];
}

/** The keys that the map at the cursor has on other lines. Within a list, the path does not say which item that is. */
function writtenBeside(path: Path, text: string, line: number): (key: string) => boolean {
  const others = path.includes(0)
    ? null
    : readYaml(
        text
          .split("\n")
          .toSpliced(line - 1, 1)
          .join("\n"),
      );
  return (key) => valueAt(others, [...path, key]) !== undefined;
}

function keysOf({ properties = {} }: SchemaNode): Completion[] {
  return Object.entries(properties).map(([label, { description }]) => ({
    label,
    insert: `${label}: `,
    description,
  }));
}

function valuesOf(node: SchemaNode): string[] {
  if (node.type === "boolean") return ["true", "false"];
  return node.const === undefined ? (node.enum ?? []) : [String(node.const)];
}

function namesFor(path: Path, text: string): string[] {
  const place = path.join(".");
  const namesCondition = /^arms\.[^.]+\.conditions\.0$/.test(place) || place === "analysis.baseline";
  const source = namesCondition
    ? ["conditions"]
    : place === "periods.0.taskTypes.0"
      ? ["tasks", "types"]
      : null;
  return source ? Object.keys(valueAt(readYaml(text), source) ?? {}) : [];
}

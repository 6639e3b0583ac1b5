import {
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  parseDocument,
  visit,
} from "yaml";
import { z } from "zod";
import { messageOf } from "@/lib/base/shared/errors";
import { explainIssue, explainSyntax, explainUnknownKey } from "./explain";
import type { Parsed, Problem } from "./problem";

export const MAX_YAML_CHARACTERS = 1_000_000;
const MAX_ITEMS = 2000;
const MAX_DEPTH = 50;
const MAX_PROBLEMS = 100;

type Path = Problem["path"];
type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Reads YAML under a schema, and places each problem on its line. */
export function parseYaml<Schema extends z.ZodType>(text: string, schema: Schema): Parsed<z.output<Schema>> {
  const lines = new LineCounter();
  const at = (offset: number, message: string, path: Path = []): Problem => {
    const { line, col } = lines.linePos(offset);
    return { message, path, line: Math.max(line, 1), column: Math.max(col, 1) };
  };
  if (text.length > MAX_YAML_CHARACTERS) {
    return { ok: false, problems: [at(0, `The file has more than ${MAX_YAML_CHARACTERS} characters.`)] };
  }
  const excess = excessIn(text);
  if (excess)
    return {
      ok: false,
      problems: [
        {
          message: excess.message,
          path: [],
          line: text.slice(0, excess.offset).split("\n").length,
          column: 1,
        },
      ],
    };
  const yaml = parseDocument(text, { lineCounter: lines, merge: true, prettyErrors: false });
  // Those after the first mostly follow from it.
  const [fault] = yaml.errors;
  if (fault) return { ok: false, problems: [at(fault.pos[0], explainSyntax(fault, text))] };
  const cut = textCutByComment(yaml);
  if (cut !== undefined) {
    return {
      ok: false,
      problems: [
        at(cut, 'YAML drops everything from " #" on. Put the text in quotes, or a space after the #.'),
      ],
    };
  }
  keepTextAsTyped(yaml, schema);
  let data: unknown;
  try {
    data = yaml.toJS({ maxAliasCount: 1000 });
  } catch (error) {
    return { ok: false, problems: [at(0, messageOf(error))] };
  }
  const result = schema.safeParse(data, { error: explainIssue });
  if (result.success) return { ok: true, value: result.data };

  const problems = result.error.issues.slice(0, MAX_PROBLEMS).flatMap((issue) => {
    const path = issue.path.map((key) => (typeof key === "number" ? key : String(key)));
    const unknownKeys = (parent: Path, keys: string[]): Problem[] =>
      keys.slice(0, MAX_PROBLEMS).map((key) => {
        const valid = validKeys(schema, parent).filter((name) => name !== key);
        return at(offsetOf(yaml, [...parent, key]), explainUnknownKey(key, valid), [...parent, key]);
      });
    if (issue.code === "unrecognized_keys") return unknownKeys(path, issue.keys);
    const cause = issue.code === "invalid_key" ? issue.issues[0]?.message : issue.message;
    const problem = at(offsetOf(yaml, path), `${path.join(".") || "The file"}: ${cause}`, path);
    if (issue.code !== "invalid_union" || !issue.discriminator) return [problem];
    // Zod looks at no other key until it knows the variant, and the misspelt one may be the key that names it.
    const parent = path.slice(0, -1);
    const written = Object.keys(parent.reduce((value: object, key) => Reflect.get(value, key), Object(data)));
    const valid = validKeys(schema, parent);
    return [
      problem,
      ...unknownKeys(
        parent,
        written.filter((key) => !valid.includes(key)),
      ),
    ];
  });
  return { ok: false, problems: problems.sort((a, b) => a.line - b.line) };
}

/** Reads only as far as the first list or nesting that is too large, since building those takes minutes or the whole stack. */
function excessIn(text: string): { offset: number; message: string } | undefined {
  const parser = new Parser();
  for (const token of new Lexer().lex(text)) {
    for (const _finished of parser.next(token));
    const { offset, stack } = parser;
    if (stack.length > MAX_DEPTH)
      return { offset, message: `Settings are nested more than ${MAX_DEPTH} levels deep.` };
    if (stack.some((open) => "items" in open && open.items.length > MAX_ITEMS)) {
      return { offset, message: `A list or a group of settings has more than ${MAX_ITEMS} entries.` };
    }
  }
}

/** In `text: Is task #1 clear?` a participant would be asked "Is task". */
function textCutByComment(yaml: Document): number | undefined {
  let offset: number | undefined;
  visit(yaml, {
    Scalar(_key, { type, value, comment, range }) {
      if (type === "PLAIN" && typeof value === "string" && /^\d/.test(comment ?? "")) offset ??= range?.[1];
    },
  });
  return offset;
}

function validKeys(schema: z.ZodType, path: Path): string[] {
  return path
    .reduce(within, [outlineOf(schema)])
    .flatMap(variantsOf)
    .flatMap(({ properties }) => Object.keys(properties ?? {}));
}

/** Where the deepest part of the path that exists is written. */
function offsetOf(yaml: Document, path: Path): number {
  let node: unknown = yaml.contents;
  let offset = 0;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(yaml);
    if (isMap(node)) {
      const pair = node.items.find((item) => isScalar(item.key) && String(item.key.value) === String(key));
      if (!pair || !isScalar(pair.key)) break;
      offset = pair.key.range?.[0] ?? offset;
      node = pair.value;
    } else if (isSeq(node)) {
      node = node.items[Number(key)];
      if (isMap(node) || isSeq(node) || isScalar(node)) offset = node.range?.[0] ?? offset;
    }
  }
  return offset;
}

const outlines = new WeakMap<z.ZodType, JsonSchema>();

function outlineOf(schema: z.ZodType): JsonSchema {
  const outline = outlines.get(schema) ?? z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  outlines.set(schema, outline);
  return outline;
}

/**
 * YAML reads 0123, 3.10 and 12E45678 as numbers. Where text is wanted, the characters are what was meant.
 * Where a number is wanted, one in quotes will do.
 */
export function keepTextAsTyped(yaml: Document, schema: z.ZodType): void {
  keepAsTyped(yaml.contents, [outlineOf(schema)]);
}

function keepAsTyped(node: unknown, schemas: JsonSchema[]): void {
  if (isMap(node)) {
    for (const { key, value } of node.items) keepAsTyped(value, within(schemas, String(key)));
  } else if (isSeq(node)) {
    for (const item of node.items) keepAsTyped(item, within(schemas, 0));
  } else if (isScalar(node)) {
    const wanted = schemas.flatMap(variantsOf).flatMap(({ type }) => type ?? []);
    const { value, source } = node;
    if (wanted.includes("string")) {
      if (typeof value === "number" || typeof value === "boolean") node.value = source;
    } else if (
      typeof value === "string" &&
      /^-?\d+(\.\d+)?$/.test(value) &&
      (wanted.includes("number") || wanted.includes("integer"))
    ) {
      node.value = Number(value);
    }
  }
}

function variantsOf(schema: JsonSchema): JsonSchema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(variantsOf) ?? [schema];
}

/** What the value under a key may be. */
function within(schemas: JsonSchema[], key: Path[number]): JsonSchema[] {
  return schemas.flatMap(variantsOf).flatMap(({ items, properties, additionalProperties }) => {
    const inner = typeof key === "number" ? items : (properties?.[key] ?? additionalProperties);
    return typeof inner === "object" && !Array.isArray(inner) ? [inner] : [];
  });
}

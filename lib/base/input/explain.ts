import type { YAMLError } from "yaml";
import type { z } from "zod";
import { didYouMean } from "./nearest-name";

// What is wrong with a YAML file, in words for someone who knows neither Zod nor YAML's specification.

const KINDS: Record<string, string> = {
  string: 'text. Put it in quotes if it starts with [ or {, or contains ": "',
  number: "a number, such as 20 or 0.5",
  int: "a whole number",
  boolean: "true or false",
  array: "a list, such as [a, b]",
  object: 'lines of the form "key: value"',
  record: 'lines of the form "key: value"',
};
const UNITS: Record<string, string> = { string: " characters", array: " items" };

const SYNTAX_HINTS: Partial<Record<YAMLError["code"], string>> = {
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put quotes around text that contains ": ".',
  MULTILINE_IMPLICIT_KEY: "Check the indentation, and that a colon and a space follow each key.",
  TAB_AS_INDENT: "Use spaces.",
};

export function explainSyntax({ code, message, pos: [offset] }: YAMLError, text: string): string {
  const line = text.slice(text.lastIndexOf("\n", offset) + 1).split("\n", 1)[0] ?? "";
  if (line.startsWith("```")) return "Remove the ``` lines around the YAML.";
  if (/(^ *|:)\u00a0/.test(line)) return "This line has a non-breaking space. Type plain spaces.";
  return SYNTAX_HINTS[code] ? `${message}. ${SYNTAX_HINTS[code]}` : message;
}

export function explainUnknownKey(key: string, valid: string[]): string {
  if (key.includes("\u00a0")) return `"${key.trim()}" has a non-breaking space beside it. Type plain spaces.`;
  const isSecret = /^(\w*api[_-]?)?key$/i.test(key);
  const hint = isSecret
    ? " API keys belong in the server's environment, never in a file."
    : didYouMean(key, valid);
  return `Unknown key "${key}".${hint}`;
}

/** Zod's error map. Its words follow the name of the setting. */
export function explainIssue(issue: z.core.$ZodRawIssue): string | undefined {
  const discriminator = issue.code === "invalid_union" ? issue.discriminator : undefined;
  const given: unknown = discriminator ? Reflect.get(Object(issue.input), discriminator) : issue.input;
  if (given === undefined) return "is missing";
  if (given === null || given === "") return "is empty";
  switch (issue.code) {
    case "invalid_type":
      return `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return mustBeOneOf(issue.values, given);
    case "invalid_union":
      return Array.isArray(issue.options) ? mustBeOneOf(issue.options, given) : `must be ${KINDS.string}`;
    case "too_small":
      if (issue.origin in UNITS && issue.minimum === 1) return "is empty";
      return limit(issue.origin, issue.inclusive === false ? "more than" : "at least", issue.minimum);
    case "too_big":
      return limit(issue.origin, issue.inclusive === false ? "less than" : "at most", issue.maximum);
    default:
      return undefined;
  }
}

function mustBeOneOf(values: unknown[], given: unknown): string {
  const names = values.map(String);
  return names.length === 1
    ? `must be ${names[0]}`
    : `must be one of ${names.join(", ")}.${didYouMean(String(given), names)}`;
}

function limit(origin: string, relation: string, bound: number | bigint): string {
  return `must ${origin in UNITS ? "have" : "be"} ${relation} ${bound}${UNITS[origin] ?? ""}`;
}

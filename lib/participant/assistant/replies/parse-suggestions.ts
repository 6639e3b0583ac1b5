import { z } from "zod";
import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";
import { type CodePiece, fenced, type Piece, pythonBlocks, sharedIndent, splitFences } from "../fences";
import { repairReply } from "../markdown";
import { isPython } from "./python-statements";
import { answerOf, jsonIn } from "./reasoning";
import { type Item, splitItems } from "./split-items";

export type ParsedSuggestion = Pick<Suggestion, "type" | "title" | "code" | "explanation">;

export const UNTYPED = "Suggestion";
const FIELD = /^(?:[-*] )?(type|title): *(.+)$/i;
/** Some models put a whole Markdown reply in a fence. */
const WRAPPED = /^(`{3,})(?:markdown|md)\r?\n([\s\S]*)\n\1$/;
/** Stars that open and close a run of words. Any others, such as those of x**2 or **kwargs, are Python's. */
const BOLD = /`[^`]*`|(?<![\w)\]])\*\*(?=\S)((?:`[^`]*`|[^`]){1,500}?)(?:(?<=:)\*\*|(?<=\S)\*\*(?![\w(]))/g;
const MAX_TYPE_WORDS = 6;
const MAX_TITLE_CHARACTERS = 120;

/** What a server is asked to hold a reply to. */
export function batchFormat(least: number, most: number): z.ZodType {
  const card = z.object({
    type: z.string(),
    title: z.string(),
    code: z.string().nullable(),
    points: z.array(z.string()).max(4),
  });
  return z.object({ suggestions: z.array(card).min(least).max(most) });
}

/** What is accepted, which is looser: not every server enforces a format, and a prompt may bring its own. */
const proseSchema = z.union([z.string(), z.array(z.string())]).nullish();
const cardsSchema = z.array(
  z.object({
    type: z.string().nullish(),
    title: z.string(),
    code: z.string().nullish(),
    points: proseSchema,
    explanation: proseSchema,
  }),
);
const batchSchema = z.union([
  cardsSchema,
  z.object({ suggestions: cardsSchema }).transform((all) => all.suggestions),
]);

/** The cards in a reply: none if the model had nothing to add, and undefined if the reply cannot be read. */
export function parseSuggestions(reply: string): ParsedSuggestion[] | undefined {
  const text = answerOf(reply).trim().replace(WRAPPED, "$2").trim();
  const pieces = splitFences(repairReply(text));
  const items = splitItems(pieces);
  const inMarkdown = items.length > 0 && pythonBlocks(pieces).length > 0;
  const structured = inMarkdown ? undefined : jsonIn(text, batchSchema);
  if (structured?.length === 0 || /^\W*nothing to add\b/i.test(text)) return [];
  if (!structured && /^(```json|[{[]\s*["{])/.test(text)) return undefined;
  // A list that only comments on code above it is part of one suggestion.
  const sole = items.some(({ body }) => pythonBlocks(body).length > 0) ? [] : soleItem(pieces);
  const cards = structured?.map(structuredCard) ?? (sole.length > 0 ? sole : items).map(markdownCard);
  const titled = cards.filter(({ title }) => title !== "");
  return titled.length > 0 ? titled : undefined;
}

function withoutBold(markdown: string): string {
  return markdown.replace(BOLD, (span, words?: string) => words ?? span);
}

/** One line of plain text. */
export function plainTitle(markdown: string): string {
  const text = withoutBold(markdown)
    .replace(/`([^`]*)`/g, "$1")
    .replace(/\s+/g, " ")
    .replace(/^(?:[ :]|[#-]+ )+|[ :]$/g, "");
  return text.length <= MAX_TITLE_CHARACTERS
    ? text
    : `${text.slice(0, MAX_TITLE_CHARACTERS).replace(/ \S*$/, "")}…`;
}

/** Models fence code even inside JSON. */
export function unfenced(code: string): string {
  return (code.trimStart().startsWith("```") && pythonBlocks(splitFences(code))[0]?.code) || code;
}

function structuredCard({
  type,
  title,
  code,
  points,
  explanation,
}: z.infer<typeof cardsSchema>[number]): ParsedSuggestion {
  const prose = points ?? explanation ?? "";
  return {
    type: plainTitle(type ?? "") || UNTYPED,
    title: plainTitle(title),
    code: code?.trim() ? unfenced(code) : null,
    explanation: Array.isArray(prose)
      ? prose.map((point) => `- ${point.replace(/^[-*] /, "")}`).join("\n")
      : prose,
  };
}

/**
 * Asked for one or two fixes, a model often gives one and no number. Prose alone is more likely a refusal, and a
 * block that never closes an echo of the prompt.
 */
function soleItem(pieces: Piece[]): Item[] {
  const [first, ...rest] = pieces;
  if (!pythonBlocks(pieces).some(({ closed }) => closed)) return [];
  return [
    first?.kind === "line" ? { head: first.text, body: rest } : { head: "Suggested code", body: pieces },
  ];
}

/** A card shows its code first. Where there are several blocks, as in "replace this with that", all stay in the text. */
function leadingBlock(body: Piece[]): CodePiece | undefined {
  const [block, ...others] = pythonBlocks(body).filter(({ language, code }) => language || isPython(code));
  return others.length === 0 && block === body.find(({ kind }) => kind === "code") ? block : undefined;
}

function markdownCard({ head, body }: Item): ParsedSuggestion {
  const block = leadingBlock(body);
  const fields = new Map<string, string>();
  const isField = (line: string): boolean => {
    const [, name, value] = FIELD.exec(withoutBold(line).trim()) ?? [];
    if (name && value) fields.set(name.toLowerCase(), value);
    return Boolean(name && value);
  };
  let first = isField(head) ? "" : head;
  const rest = body.filter((piece) => piece !== block && !(piece.kind === "line" && isField(piece.text)));
  if (plainTitle(first) === "" && !fields.has("title")) {
    const index = rest.findIndex((piece) => piece.kind === "line" && piece.text.trim() !== "");
    first = index === -1 ? "" : markdownOf(rest.splice(index, 1));
  }
  const { type, title } = splitHead(first);
  const shown = plainTitle(fields.get("title") ?? title);
  const overflow = shown.endsWith("…") ? `${title.trim()}\n\n` : "";
  return {
    type: plainTitle(fields.get("type") ?? type) || UNTYPED,
    title: shown,
    code: block?.code.trim() ? block.code : null,
    explanation: (overflow + markdownOf(rest)).trim(),
  };
}

/** Reads "Type: title", "Type - title" and "[Type] title". */
function splitHead(head: string): { type: string; title: string } {
  const text = withoutBold(head).trim();
  const [, bracketed, named, title = ""] =
    /^(?:\[([^\]]+)\]:?|([^`:]+?)(?::| [-–—])) +(\S.*)$/.exec(text) ?? [];
  const type = bracketed ?? named;
  return type && type.split(" ").length <= MAX_TYPE_WORDS ? { type, title } : { type: "", title: text };
}

function markdownOf(pieces: Piece[]): string {
  const margin = sharedIndent(pieces.flatMap((piece) => (piece.kind === "line" ? [piece.text] : [])));
  return pieces
    .map((piece) => (piece.kind === "line" ? piece.text.slice(margin) : fenced(piece.code, piece.language)))
    .filter((text) => !/^-{3,} *$/.test(text))
    .join("\n");
}

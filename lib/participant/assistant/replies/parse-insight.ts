import { z } from "zod";
import { filesOf, MAIN_FILE, textOf } from "@/lib/definitions/files/files";
import {
  type Action,
  type Evidence,
  evidenceSchema,
  type Suggestion,
} from "@/lib/definitions/study/schema/suggestion";
import type { PromptContext } from "../prompts/context";
import { locateQuote } from "../prompts/locate-quote";
import { filesShown } from "../prompts/project-context";
import type { SuggestResponse } from "../requests";
import { wholeFile } from "./parse-preview";
import { likeliestFile } from "./parse-project-preview";
import { plainTitle, UNTYPED, unfenced } from "./parse-suggestions";
import { answerOf, jsonIn } from "./reasoning";

/** A shorter quotation would stand in almost any file. */
const MIN_QUOTE_CHARACTERS = 4;
const MAX_CITATIONS = 5;

const citationSchema = z.object({ source: evidenceSchema.shape.source, quote: z.string() });
const claimSchema = z.object({
  type: z.string(),
  title: z.string(),
  explanation: z.string(),
  evidence: z.array(citationSchema).min(1).max(MAX_CITATIONS),
  draft: z.string().nullable(),
});

/** What a server is asked to hold a reply to. */
export const insightFormat = z.object({ insight: claimSchema.nullable() });

const looseClaimSchema = claimSchema.partial({ type: true, draft: true }).extend({
  evidence: z.array(citationSchema.extend({ source: citationSchema.shape.source.catch("code") })).default([]),
});
const replySchema = z.union([
  z.object({ insight: looseClaimSchema.nullable() }).transform(({ insight }) => insight),
  looseClaimSchema,
]);

export function parseInsight(
  reply: string,
  asked: { id: string; action: Action; context: PromptContext },
): SuggestResponse {
  const { id, action, context } = asked;
  const claim = /^\W*nothing to add\b/i.test(answerOf(reply)) ? null : jsonIn(reply, replySchema);
  if (claim === null) return { outcome: "ok", suggestions: [], ungrounded: [] };
  if (!claim?.title.trim()) return { outcome: "unparsed" };
  const draft = action === "draft" ? readDraft(unfenced(claim.draft ?? ""), context) : {};
  if (!draft) return { outcome: "unparsed" };

  const cited = claim.evidence.slice(0, MAX_CITATIONS);
  const evidence = cited.flatMap((citation) => checkCitation(citation, context) ?? []);
  const insight: Suggestion = {
    id,
    action,
    type: plainTitle(claim.type ?? "") || UNTYPED,
    title: plainTitle(claim.title),
    explanation: claim.explanation,
    code: null,
    evidence,
    ...draft,
  };
  return evidence.length > 0
    ? { outcome: "ok", suggestions: [insight], ungrounded: [] }
    : { outcome: "ok", suggestions: [], ungrounded: [{ ...insight, evidence: cited }] };
}

/** Undefined if the text is not a whole file with a change. */
function readDraft(
  text: string,
  { code = "", project }: PromptContext,
): Pick<Suggestion, "draft" | "draftPath"> | undefined {
  const shown = project ? filesShown(code, project) : filesOf(code);
  const path = project ? likeliestFile(text, shown, project) : MAIN_FILE;
  const parsed = path === undefined ? undefined : wholeFile(text, textOf(shown, path));
  return parsed?.outcome === "ok" ? { draft: parsed.code, ...(project && { draftPath: path }) } : undefined;
}

/** Only what the model was really shown counts, and line numbers are ours, never the model's. */
function checkCitation(
  { source, quote }: z.infer<typeof citationSchema>,
  context: PromptContext,
): Evidence | undefined {
  if (quote.replace(/\s/g, "").length < MIN_QUOTE_CHARACTERS) return undefined;
  if (source === "code") {
    const { code = "", cursor, project } = context;
    for (const [path, text] of Object.entries(project ? filesShown(code, project) : filesOf(code))) {
      const found = locateQuote(text, quote, text === code ? cursor?.offset : 0);
      if (found) return { source, ...found, ...(project && { path }) };
    }
    return undefined;
  }
  if (source === "traceback") {
    const output = context.run?.output.map(({ text }) => text).join("") ?? "";
    const found = locateQuote(output, quote, output.length);
    return found && { source, quote: found.quote };
  }
  for (const { id, text } of context.chat.toReversed()) {
    const found = locateQuote(text, quote);
    if (found) return { source, message: id, quote: found.quote };
  }
  return undefined;
}

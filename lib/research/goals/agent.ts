import { z } from "zod";
import { readablePaths, type Tree } from "@/lib/participant/assistant/agent/tree";
import type { PromptMessage } from "@/lib/participant/models/message";
import { checkEvidence } from "./evidence";
import type { Ask } from "./question";
import type { CheckedInsight } from "./results";
import { runTool, toolRequestSchema } from "./tools";

const REQUESTS_PER_ROUND = 3;
/** Above this, a list of the paths would pass what providers allow in a schema. */
const MAX_LISTED_PATHS = 200;

export const DEFAULT_PROMPT =
  "You review a code repository for a team that has a goal. Find the bugs that stand in the way of that goal. " +
  "A good insight names one specific fault: where it is, which input sets it off, and what goes wrong.";

export interface AgentSettings {
  prompt: string;
  insights: number;
  /** The most characters in one tool result. */
  toolChars: number;
}

const insightsAnswer = z.object({
  insights: z.array(
    z.object({
      title: z.string(),
      explanation: z.string(),
      evidence: z.array(z.object({ path: z.string(), quote: z.string() })).default([]),
    }),
  ),
});

/**
 * Explores for some rounds, then ranks its insights. The agent is not told its budget, so each budget's
 * conversation is the start of the next one's: budgets differ in exploration alone, and share its cost.
 */
export async function runAgent(options: {
  title: string;
  tree: Tree;
  rounds: number;
  settings: AgentSettings;
  ask: Ask;
}): Promise<CheckedInsight[]> {
  const { title, tree, rounds, settings, ask } = options;
  const path = pathFormat(tree);
  const messages: PromptMessage[] = [{ role: "system", content: settings.prompt }];
  const saying = (...parts: string[]): PromptMessage => ({ role: "user", content: parts.join("\n\n") });
  const goal = `Goal: ${title}`;
  let seen = [goal, runTool(tree, { tool: "list", path: "" }, settings.toolChars)];
  const shown = new Set(seen);

  for (let round = 1; round <= rounds; round++) {
    messages.push(
      saying(...seen, round === 1 ? TOOLS_TEXT : "Ask for what you have not seen yet, in the same form."),
    );
    const { requests } = await ask({
      name: "requests",
      messages: [...messages],
      format: requestsFormat(path),
      answer: z.object({ requests: z.array(toolRequestSchema) }),
    });
    const granted = requests.slice(0, REQUESTS_PER_ROUND);
    messages.push({ role: "assistant", content: JSON.stringify({ requests: granted }) });
    const fresh = new Set(granted.map((request) => runTool(tree, request, settings.toolChars)));
    seen = [...fresh].filter((result) => !shown.has(result));
    if (seen.length < fresh.size) seen.push("Results that you have seen already are not shown again.");
    for (const result of fresh) shown.add(result);
  }

  const { insights } = await ask({
    name: "insights",
    messages: [
      ...messages,
      saying(...(rounds > 0 ? seen : []), goal, insightsText(settings.insights, rounds > 0)),
    ],
    format: insightsFormat(settings.insights, rounds > 0 ? path : undefined),
    answer: insightsAnswer,
  });
  return insights.slice(0, settings.insights).map(({ title, explanation, evidence }) => {
    const found = evidence.flatMap((cited) => checkEvidence(tree, cited) ?? []);
    return { title, explanation, evidence: found, rejectedEvidence: evidence.length - found.length };
  });
}

const TOOLS_TEXT = `Explore the code. You may be asked for your insights after any round. Reply in JSON, as {"requests": [...]}, with up to ${REQUESTS_PER_ROUND} of these:
{"tool": "read", "path": FILE, "line": FIRST_LINE} shows part of a file.
{"tool": "search", "text": TEXT} finds the lines that contain the text.
{"tool": "list", "path": FOLDER} lists files.`;

function insightsText(count: number, withEvidence: boolean): string {
  const [evidence, advice] = withEvidence
    ? [', "evidence": [{"path": FILE, "quote": CODE}]', "Copy each quote exactly from the file."]
    : ["", "You cannot see the code, so give the likeliest bugs."];
  return `Give up to ${count} insights, the most important first. ${advice} Reply in JSON, as {"insights": [{"title": FAULT, "explanation": WHY${evidence}}]}.`;
}

function pathFormat(tree: Tree): z.ZodType {
  const paths = readablePaths(tree);
  const listable =
    paths.length > 0 && paths.length <= MAX_LISTED_PATHS && paths.every((path) => /^[\w./ -]+$/.test(path));
  return listable ? z.enum(paths) : z.string().max(300);
}

function requestsFormat(path: z.ZodType): z.ZodType {
  const request = z.union([
    z.object({ tool: z.enum(["read"]), path, line: z.int().min(1).max(99_999) }),
    z.object({ tool: z.enum(["search"]), text: z.string().max(80) }),
    z.object({ tool: z.enum(["list"]), path: z.string().max(200) }),
  ]);
  return z.object({ requests: z.array(request).min(1).max(REQUESTS_PER_ROUND) });
}

function insightsFormat(count: number, path: z.ZodType | undefined): z.ZodType {
  const insight = z.object({
    title: z.string().max(100),
    explanation: z.string().max(400),
    ...(path && {
      evidence: z
        .array(z.object({ path, quote: z.string().max(160) }))
        .min(1)
        .max(2),
    }),
  });
  return z.object({ insights: z.array(insight).min(1).max(count) });
}

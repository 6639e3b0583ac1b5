import { z } from "zod";
import { runToolLoop } from "@/lib/participant/assistant/agent/tool-loop";
import { readablePaths, type Tree } from "@/lib/participant/assistant/agent/tree";
import type { PromptMessage } from "@/lib/participant/models/message";
import { checkEvidence } from "./evidence";
import { jsonRequests, saying, toolCalls } from "./protocols";
import type { Ask } from "./question";
import type { CheckedInsight } from "./results";
import { goalTools, runTool } from "./tools";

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
  /** The model calls tools as it does in a study. Otherwise it writes its requests as JSON. */
  toolCalls?: true;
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
  const goal = `Goal: ${title}`;
  const opening = [goal, runTool(tree, { tool: "list", path: "" }, settings.toolChars)];
  const protocol = (settings.toolCalls ? toolCalls : jsonRequests)({
    prompt: settings.prompt,
    opening,
    path,
    ask,
  });
  const tools = goalTools(tree, settings.toolChars);
  const steps: PromptMessage[] = [];
  await runToolLoop({
    messages: steps,
    maxSteps: rounds,
    allowsRepeats: !settings.toolCalls,
    tools: () => tools,
    ask: protocol.step,
    goOn: () => !protocol.mayEndEarly,
  });

  const last = [goal, insightsText(settings.insights, rounds > 0)];
  const { insights } = await ask({
    name: "insights",
    messages:
      rounds > 0
        ? protocol.conversation(steps, ...last)
        : [{ role: "system", content: settings.prompt }, saying(...last)],
    format: insightsFormat(settings.insights, rounds > 0 ? path : undefined),
    answer: insightsAnswer,
  });
  return insights.slice(0, settings.insights).map(({ title, explanation, evidence }) => {
    const found = evidence.flatMap((cited) => checkEvidence(tree, cited) ?? []);
    return { title, explanation, evidence: found, rejectedEvidence: evidence.length - found.length };
  });
}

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

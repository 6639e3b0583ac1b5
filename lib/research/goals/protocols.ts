// The two ways in which a model can ask for tools. Both drive the loop that a study's agent uses.
import { z } from "zod";
import { toolDefinitions } from "@/lib/participant/assistant/agent/tool-definitions";
import type { ModelStep } from "@/lib/participant/assistant/agent/tool-loop";
import type { PromptMessage } from "@/lib/participant/models/message";
import { type Ask, modelStepSchema } from "./question";
import { toolRequestSchema } from "./tools";

const REQUESTS_PER_ROUND = 3;

const TOOLS_TEXT = `Explore the code. You may be asked for your insights after any round. Reply in JSON, as {"requests": [...]}, with up to ${REQUESTS_PER_ROUND} of these:
{"tool": "read", "path": FILE, "line": FIRST_LINE} shows part of a file.
{"tool": "search", "text": TEXT} finds the lines that contain the text.
{"tool": "list", "path": FOLDER} lists files.`;

export interface Exploration {
  prompt: string;
  /** The goal and the list of files. */
  opening: string[];
  /** What a path in a reply may be. */
  path: z.ZodType;
  ask: Ask;
}

export interface Protocol {
  /** Asks for the next calls. */
  step(steps: readonly PromptMessage[]): Promise<ModelStep>;
  /** Whether a round with no call ends the exploration. */
  mayEndEarly: boolean;
  /** The conversation so far, ending with these words. */
  conversation(steps: readonly PromptMessage[], ...last: string[]): PromptMessage[];
}

export function saying(...parts: string[]): PromptMessage {
  return { role: "user", content: parts.join("\n\n") };
}

/** Tool calls, as in a study. */
export function toolCalls({ prompt, opening, ask }: Exploration): Protocol {
  const start: PromptMessage[] = [
    { role: "system", content: prompt },
    saying(
      ...opening,
      "Explore the code with your tools. You may be asked for your insights after any round.",
    ),
  ];
  const tools = toolDefinitions(["list", "search", "read"]);
  return {
    mayEndEarly: true,
    conversation: (steps, ...last) => [...start, ...steps, saying(...last)],
    async step(steps) {
      const shape = { format: modelStepSchema, answer: modelStepSchema };
      return {
        outcome: "ok",
        ...(await ask({ name: "calls", messages: [...start, ...steps], tools, ...shape })),
      };
    },
  };
}

/** Requests written as JSON, which needs no more of a server than structured output. */
export function jsonRequests({ prompt, opening, path, ask }: Exploration): Protocol {
  const instruction = (round: number): string =>
    round === 0 ? TOOLS_TEXT : "Ask for what you have not seen yet, in the same form.";

  function conversation(steps: readonly PromptMessage[], ...last: string[]): PromptMessage[] {
    const messages: PromptMessage[] = [{ role: "system", content: prompt }];
    const shown = new Set(opening);
    let seen = opening;
    for (const [round, { content, calls = [] }] of steps.filter(isReply).entries()) {
      messages.push(saying(...seen, instruction(round)), { role: "assistant", content });
      const fresh = new Set(calls.map(({ id }) => steps.find(({ callId }) => callId === id)?.content ?? ""));
      seen = [...fresh].filter((result) => !shown.has(result));
      if (seen.length < fresh.size) seen.push("Results that you have seen already are not shown again.");
      for (const result of fresh) shown.add(result);
    }
    return [...messages, saying(...seen, ...last)];
  }

  return {
    mayEndEarly: false,
    conversation,
    async step(steps) {
      const round = steps.filter(isReply).length;
      const answer = await ask({
        name: "requests",
        messages: conversation(steps, instruction(round)),
        format: requestsFormat(path),
        answer: z.object({ requests: z.array(toolRequestSchema) }),
      });
      const requests = answer.requests.slice(0, REQUESTS_PER_ROUND);
      const calls = requests.map(({ tool, ...input }, index) => ({
        id: `${round}.${index}`,
        name: tool,
        arguments: JSON.stringify(input),
      }));
      return { outcome: "ok", text: JSON.stringify({ requests }), calls };
    },
  };
}

function isReply({ role }: PromptMessage): boolean {
  return role === "assistant";
}

function requestsFormat(path: z.ZodType): z.ZodType {
  const request = z.union([
    z.object({ tool: z.enum(["read"]), path, line: z.int().min(1).max(99_999) }),
    z.object({ tool: z.enum(["search"]), text: z.string().max(80) }),
    z.object({ tool: z.enum(["list"]), path: z.string().max(200) }),
  ]);
  return z.object({ requests: z.array(request).min(1).max(REQUESTS_PER_ROUND) });
}

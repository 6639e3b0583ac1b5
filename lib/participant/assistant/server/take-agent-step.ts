import type { Services } from "@/lib/base/services/services";
import type { Assistant } from "@/lib/definitions/study/schema/condition";
import { toolDefinitions, toolsFor } from "../agent/tool-definitions";
import { investigationMessages, turnMessages } from "../prompts/build-messages";
import { allowedContext, contextValues } from "../prompts/context";
import { projectContext } from "../prompts/project-context";
import { rehearseAgent } from "../rehearsal/agent";
import { parseInsight } from "../replies/parse-insight";
import { answerOf } from "../replies/reasoning";
import type { AgentRequest, ReplyEnd } from "../requests";
import type { ModelQuestion } from "./ask-model";
import { offers } from "./make-batch";
import { type Asked, openAssistant, type QuestionSetup } from "./open-assistant";
import { streamReply } from "./stream-chat";

/** The page runs the tools and keeps the turn. The prompt, the tools on offer and the caps are decided here. */
export async function takeAgentStep(services: Services, asked: Asked<AgentRequest>): Promise<Response> {
  const open = await openAssistant(services, asked, (assistant) => allows(assistant, asked.request));
  return streamReply(services, open, (onText) => agentQuestion(open, asked.request, onText));
}

function allows(assistant: Assistant, { phase, trigger, action, steps }: AgentRequest): boolean {
  const { agent, chat } = assistant;
  if (!agent || steps.filter(({ role }) => role === "assistant").length >= agent.maxSteps) return false;
  if (phase !== "investigate") return chat.enabled && (phase === "work" || agent.plan);
  return agent.initiative === "proactive" && trigger !== undefined && offers(assistant, { trigger, action });
}

export function agentQuestion(
  open: QuestionSetup,
  request: AgentRequest,
  onText: (more: string) => void,
): ModelQuestion<ReplyEnd> {
  const { assistant, task, reference } = open;
  const { phase, action, steps } = request;
  const investigates = phase === "investigate";
  const context = allowedContext(
    investigates ? "insight" : "chat",
    assistant,
    request,
    task.statement,
    task.project,
  );
  const start = investigates
    ? investigationMessages(open, action, context)
    : turnMessages(open, context, { planning: phase === "plan" });
  const tools = toolsFor(assistant.agent?.tools ?? [], phase);
  return {
    purpose: "agent",
    messages: [...start, ...steps],
    tools: tools.length > 0 ? toolDefinitions(tools) : undefined,
    context: contextValues(context),
    rehearse: () => rehearseAgent(request, tools, context),
    onText,
    read(text, { calls, reasoning } = { calls: [], reasoning: [] }) {
      if (calls.length > 0) return { outcome: "ok", calls, reasoning };
      if (!investigates) return { outcome: answerOf(text).trim() === "" ? "empty" : "ok" };
      // It could read every file, so it may cite any.
      const project = projectContext(task.project, request, Infinity);
      const insight = parseInsight(text, {
        id: `${reference}-1`,
        action: "notify",
        context: { ...context, project },
      });
      return { outcome: insight.outcome, insight };
    },
  };
}

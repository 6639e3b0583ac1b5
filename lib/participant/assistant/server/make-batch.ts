import type { Services } from "@/lib/base/services/services";
import type { Assistant } from "@/lib/definitions/study/schema/condition";
import type { Action } from "@/lib/definitions/study/schema/suggestion";
import { batchMessages, insightMessages } from "../prompts/build-messages";
import { allowedContext, contextValues } from "../prompts/context";
import { rehearseBatch, rehearseInsight } from "../rehearsal/answers";
import { insightFormat, parseInsight } from "../replies/parse-insight";
import { batchFormat, parseSuggestions } from "../replies/parse-suggestions";
import type { SuggestRequest, SuggestResponse } from "../requests";
import { askModel, type ModelQuestion } from "./ask-model";
import { type Asked, openAssistant, type QuestionSetup } from "./open-assistant";
import { scriptedBatch } from "./scripted";

const MAX_FIXES = 2;

export async function makeBatch(services: Services, asked: Asked<SuggestRequest>): Promise<SuggestResponse> {
  const { request } = asked;
  const open = await openAssistant(
    services,
    asked,
    (assistant) => offers(assistant, request) && assistant.agent?.initiative !== "proactive",
  );
  return askModel(services, open, {
    ...batchQuestion(open, request),
    scripted: scriptedBatch(open, request),
  });
}

export function batchQuestion(open: QuestionSetup, request: SuggestRequest): ModelQuestion<SuggestResponse> {
  return request.action ? insightQuestion(open, request, request.action) : cardsQuestion(open, request);
}

export function offers(
  { suggestions }: Assistant,
  { trigger, action }: Pick<SuggestRequest, "trigger" | "action">,
): boolean {
  if (!suggestions) return false;
  if (action && (suggestions.policy !== "situation-aware" || !suggestions.situation.actions.includes(action)))
    return false;
  return trigger === "request" ? suggestions.onRequest : suggestions.triggers.includes(trigger);
}

function cardsQuestion(open: QuestionSetup, request: SuggestRequest): ModelQuestion<SuggestResponse> {
  const { count: batchSize = 1, variableCount } = open.assistant.suggestions ?? {};
  const structured = open.assistant.model.structuredOutput;
  const debugging = request.trigger === "error";
  const purpose = debugging ? "debug" : "suggest";
  const count = debugging ? Math.min(batchSize, MAX_FIXES) : batchSize;
  const least = variableCount ? 0 : debugging ? 1 : count;
  const context = allowedContext(purpose, open.assistant, request, open.task.statement, open.task.project);
  return {
    purpose,
    context: contextValues(context),
    messages: batchMessages(open, purpose, context),
    format: structured ? { name: "batch", schema: batchFormat(least, count) } : undefined,
    rehearse: () => rehearseBatch(context, { count, debugging, structured }),
    read(text): SuggestResponse {
      const cards = parseSuggestions(text)?.slice(0, count);
      if (!cards) return { outcome: "unparsed" };
      const suggestions = cards.map((card, index) => ({
        ...card,
        id: `${open.reference}-${index + 1}`,
        evidence: [],
      }));
      return { outcome: "ok", suggestions, ungrounded: [] };
    },
  };
}

function insightQuestion(
  open: QuestionSetup,
  request: SuggestRequest,
  action: Action,
): ModelQuestion<SuggestResponse> {
  const context = allowedContext("insight", open.assistant, request, open.task.statement, open.task.project);
  return {
    purpose: "insight",
    context: contextValues(context),
    messages: insightMessages(open, action, context),
    format: open.assistant.model.structuredOutput ? { name: "insight", schema: insightFormat } : undefined,
    rehearse: () => rehearseInsight(context, action),
    read: (text) => parseInsight(text, { id: `${open.reference}-1`, action, context }),
  };
}

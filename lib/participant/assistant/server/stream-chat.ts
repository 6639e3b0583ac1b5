import type { Services } from "@/lib/base/services/services";
import { jsonLinesResponse } from "@/lib/base/shared/json-lines";
import type { Outcome } from "@/lib/participant/models/outcome";
import { chatMessages } from "../prompts/build-messages";
import { allowedContext, contextValues } from "../prompts/context";
import { rehearseChat } from "../rehearsal/answers";
import { answerOf, streamAnswer } from "../replies/reasoning";
import type { ChatLine, ChatRequest, ReplyEnd } from "../requests";
import { askModel, type ModelQuestion } from "./ask-model";
import { type Asked, type OpenAssistant, openAssistant, type QuestionSetup } from "./open-assistant";
import { scriptedChat } from "./scripted";
import { expectsUnmarkedReasoning } from "./unmarked-reasoning";

export async function streamChat(services: Services, asked: Asked<ChatRequest>): Promise<Response> {
  const open = await openAssistant(services, asked, ({ chat, agent }) => chat.enabled && !agent);
  return streamReply(services, open, (onText) => chatQuestion(open, asked.request, onText));
}

/** Sends the text as it comes, without any reasoning, and then the answer. */
export function streamReply(
  services: Services,
  open: OpenAssistant,
  question: (onText: (more: string) => void) => ModelQuestion<ReplyEnd>,
): Response {
  return jsonLinesResponse<ChatLine>(async (write, left) => {
    try {
      const listening = { ...open, signal: AbortSignal.any([open.signal, left]) };
      const end = await reply(services, listening, question, (text, replace) =>
        write({ type: "text", text, ...(replace && { replace }) }),
      );
      write({ type: "end", ...end });
    } catch (error) {
      // With no last line, the browser takes the reply as cut.
      services.log.error({ err: error }, "chat failed");
    }
  });
}

async function reply(
  services: Services,
  open: OpenAssistant,
  question: (onText: (more: string) => void) => ModelQuestion<ReplyEnd>,
  show: (text: string, replace: boolean) => void,
): Promise<ReplyEnd> {
  const waitForClose = !open.participant.rehearsalOnly && expectsUnmarkedReasoning(open.assistant.model);
  const answer = streamAnswer(show, { waitForClose });
  const end = await askModel(services, open, question(answer.add));
  answer.end(end.outcome === "ok");
  return end;
}

export function chatQuestion(
  open: QuestionSetup,
  request: ChatRequest,
  onText: (more: string) => void,
): ModelQuestion<{ outcome: Outcome }> {
  const context = allowedContext("chat", open.assistant, request, open.task.statement, open.task.project);
  return {
    purpose: "chat",
    scripted: scriptedChat(open, request),
    context: contextValues(context),
    messages: chatMessages(open, context),
    rehearse: () => rehearseChat(context),
    onText,
    read: (text) => ({ outcome: answerOf(text).trim() === "" ? "empty" : "ok" }),
  };
}

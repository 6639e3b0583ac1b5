import type { Services } from "@/lib/base/services/services";
import { jsonLinesResponse } from "@/lib/base/shared/json-lines";
import type { Outcome } from "@/lib/participant/models/outcome";
import { chatMessages } from "../prompts/build-messages";
import { allowedContext } from "../prompts/context";
import { rehearseChat } from "../rehearsal/answers";
import { answerOf, streamAnswer } from "../replies/reasoning";
import type { ChatLine, ChatRequest } from "../requests";
import { askModel, type ModelQuestion } from "./ask-model";
import { type Asked, type OpenAssistant, openAssistant, type QuestionSetup } from "./open-assistant";
import { expectsUnmarkedReasoning } from "./unmarked-reasoning";

export async function streamChat(services: Services, asked: Asked<ChatRequest>): Promise<Response> {
  const open = await openAssistant(services, asked, ({ chat }) => chat.enabled);
  return jsonLinesResponse<ChatLine>(async (write, left) => {
    try {
      const listening = { ...open, signal: AbortSignal.any([open.signal, left]) };
      const outcome = await reply(services, listening, asked.request, (text, replace) =>
        write({ type: "text", text, ...(replace && { replace }) }),
      );
      write({ type: "end", outcome });
    } catch (error) {
      // With no last line, the browser takes the reply as cut.
      services.log.error({ err: error }, "chat failed");
    }
  });
}

async function reply(
  services: Services,
  open: OpenAssistant,
  request: ChatRequest,
  show: (text: string, replace: boolean) => void,
): Promise<Outcome> {
  const waitForClose = !open.participant.rehearsalOnly && expectsUnmarkedReasoning(open.assistant.model);
  const answer = streamAnswer(show, { waitForClose });
  const { outcome } = await askModel(services, open, chatQuestion(open, request, answer.add));
  answer.end(outcome === "ok");
  return outcome;
}

export function chatQuestion(
  open: QuestionSetup,
  request: ChatRequest,
  onText: (more: string) => void,
): ModelQuestion<{ outcome: Outcome }> {
  const context = allowedContext("chat", open.assistant, request, open.task.statement, open.task.project);
  return {
    purpose: "chat",
    messages: chatMessages(open, context),
    rehearse: () => rehearseChat(context),
    onText,
    read: (text) => ({ outcome: answerOf(text).trim() === "" ? "empty" : "ok" }),
  };
}

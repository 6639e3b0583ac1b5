import type { Services } from "@/lib/base/services/services";
import { completionMessages } from "../prompts/build-messages";
import { allowedContext, contextValues } from "../prompts/context";
import { rehearseCompletion } from "../rehearsal/answers";
import { parseCompletion } from "../replies/parse-completion";
import type { CompleteRequest, CompleteResponse } from "../requests";
import { askModel, type ModelQuestion } from "./ask-model";
import { type Asked, openAssistant, type QuestionSetup } from "./open-assistant";
import { scriptedCompletion } from "./scripted";

export async function makeCompletion(
  services: Services,
  asked: Asked<CompleteRequest>,
): Promise<CompleteResponse> {
  const open = await openAssistant(services, asked, ({ autocomplete }) => autocomplete !== undefined);
  return askModel(services, open, completionQuestion(open, asked.request));
}

export function completionQuestion(
  open: QuestionSetup,
  request: CompleteRequest,
): ModelQuestion<CompleteResponse> {
  const { code, cursor } = request;
  const context = allowedContext(
    "autocomplete",
    open.assistant,
    request,
    open.task.statement,
    open.task.project,
  );
  const maxLines = open.assistant.autocomplete?.maxLines ?? 1;
  return {
    purpose: "autocomplete",
    scripted: scriptedCompletion(open, request),
    context: contextValues(context),
    messages: completionMessages(open, context),
    rehearse: () => rehearseCompletion(context),
    read: (reply) => ({
      outcome: "ok" as const,
      text: parseCompletion(reply, code, cursor.offset, maxLines),
    }),
  };
}

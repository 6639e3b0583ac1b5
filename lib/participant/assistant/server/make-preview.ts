import type { Services } from "@/lib/base/services/services";
import { previewMessages } from "../prompts/build-messages";
import { rehearsePreview } from "../rehearsal/answers";
import { parsePreview } from "../replies/parse-preview";
import type { PreviewRequest, PreviewResponse } from "../requests";
import { askModel, type ModelQuestion } from "./ask-model";
import { type Asked, openAssistant, type QuestionSetup } from "./open-assistant";

export async function makePreview(
  services: Services,
  asked: Asked<PreviewRequest>,
): Promise<PreviewResponse> {
  const open = await openAssistant(services, asked, ({ preview }) => preview);
  return askModel(services, open, previewQuestion(open, asked.request));
}

export function previewQuestion(
  open: QuestionSetup,
  { code, text }: PreviewRequest,
): ModelQuestion<PreviewResponse> {
  return {
    purpose: "preview",
    messages: previewMessages(open, code, text),
    rehearse: () => rehearsePreview(code, text),
    read: (reply) => parsePreview(reply, code),
  };
}

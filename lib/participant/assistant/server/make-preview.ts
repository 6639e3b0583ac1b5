import type { Services } from "@/lib/base/services/services";
import { previewMessages } from "../prompts/build-messages";
import { projectContext } from "../prompts/project-context";
import { rehearsePreview } from "../rehearsal/answers";
import { parsePreview } from "../replies/parse-preview";
import { parseProjectPreview } from "../replies/parse-project-preview";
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
  request: PreviewRequest,
): ModelQuestion<PreviewResponse> {
  const { code, text } = request;
  const project = projectContext(
    open.task.project,
    { ...request, about: text },
    open.assistant.context.projectCharacters,
  );
  return {
    purpose: "preview",
    messages: previewMessages(open, code, text, project),
    rehearse: () => rehearsePreview(code, text, project),
    read: (reply) => (project ? parseProjectPreview(reply, code, project) : parsePreview(reply, code)),
  };
}

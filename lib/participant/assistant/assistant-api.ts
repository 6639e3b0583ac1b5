import type { z } from "zod";
import { linesOf } from "@/lib/base/shared/json-lines";
import type { Outcome } from "@/lib/participant/models/outcome";
import type { ParticipantApi } from "@/lib/participant/protocol/participant-api";
import type {
  ChatLine,
  CompleteResponse,
  chatRequestSchema,
  completeRequestSchema,
  PreviewRequest,
  PreviewResponse,
  SuggestResponse,
  suggestRequestSchema,
} from "./requests";

/** With `replace`, the text takes the place of all that came before. */
type OnText = (more: string, replace?: boolean) => void;

/** A model's failure is an outcome. Only a failure to reach our own server, or its refusal, is thrown. */
export interface AssistantApi {
  chat(body: z.input<typeof chatRequestSchema>, onText: OnText, signal?: AbortSignal): Promise<Outcome>;
  suggest(body: z.input<typeof suggestRequestSchema>, signal?: AbortSignal): Promise<SuggestResponse>;
  preview(body: PreviewRequest, signal?: AbortSignal): Promise<PreviewResponse>;
  complete(body: z.input<typeof completeRequestSchema>, signal?: AbortSignal): Promise<CompleteResponse>;
}

export function assistantApi(api: ParticipantApi): AssistantApi {
  return {
    async chat(body, onText, signal) {
      const response = await api.send("/api/assistant/chat", { body, signal });
      const outcome = await readChat(response, onText).catch(() => undefined);
      return outcome ?? (signal?.aborted ? "cancelled" : "cut");
    },
    suggest: (body, signal) => api.json("/api/assistant/suggest", { body, signal }),
    preview: (body, signal) => api.json("/api/assistant/preview", { body, signal }),
    complete: (body, signal) => api.json("/api/assistant/complete", { body, signal }),
  };
}

async function readChat(response: Response, onText: OnText): Promise<Outcome | undefined> {
  for await (const json of linesOf(response.body)) {
    const line: ChatLine = JSON.parse(json);
    if (line.type === "end") return line.outcome;
    onText(line.text, line.replace);
  }
  return undefined;
}

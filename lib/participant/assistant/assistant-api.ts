import type { z } from "zod";
import { linesOf } from "@/lib/base/shared/json-lines";
import type { Outcome } from "@/lib/participant/models/outcome";
import type { ParticipantApi } from "@/lib/participant/protocol/participant-api";
import type {
  agentRequestSchema,
  ChatLine,
  CompleteResponse,
  chatRequestSchema,
  completeRequestSchema,
  PreviewRequest,
  PreviewResponse,
  ReplyEnd,
  SuggestResponse,
  suggestRequestSchema,
} from "./requests";

/** With `replace`, the text takes the place of all that came before. */
type OnText = (more: string, replace?: boolean) => void;

/** A model's failure is an outcome. Only a failure to reach our own server, or its refusal, is thrown. */
export interface AssistantApi {
  chat(body: z.input<typeof chatRequestSchema>, onText: OnText, signal?: AbortSignal): Promise<Outcome>;
  agent(body: z.input<typeof agentRequestSchema>, onText: OnText, signal?: AbortSignal): Promise<ReplyEnd>;
  suggest(body: z.input<typeof suggestRequestSchema>, signal?: AbortSignal): Promise<SuggestResponse>;
  preview(body: PreviewRequest, signal?: AbortSignal): Promise<PreviewResponse>;
  complete(body: z.input<typeof completeRequestSchema>, signal?: AbortSignal): Promise<CompleteResponse>;
}

export function assistantApi(api: ParticipantApi): AssistantApi {
  async function stream(
    route: string,
    body: object,
    onText: OnText,
    signal?: AbortSignal,
  ): Promise<ReplyEnd> {
    const response = await api.send(`/api/assistant/${route}`, { body, signal });
    const end = await readChat(response, onText).catch(() => undefined);
    return end ?? { outcome: signal?.aborted ? "cancelled" : "cut" };
  }
  return {
    chat: async (...call) => (await stream("chat", ...call)).outcome,
    agent: (...call) => stream("agent", ...call),
    suggest: (body, signal) => api.json("/api/assistant/suggest", { body, signal }),
    preview: (body, signal) => api.json("/api/assistant/preview", { body, signal }),
    complete: (body, signal) => api.json("/api/assistant/complete", { body, signal }),
  };
}

async function readChat(response: Response, onText: OnText): Promise<ReplyEnd | undefined> {
  for await (const json of linesOf(response.body)) {
    const line: ChatLine = JSON.parse(json);
    if (line.type === "end") return line;
    onText(line.text, line.replace);
  }
  return undefined;
}

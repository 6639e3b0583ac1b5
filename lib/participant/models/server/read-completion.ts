import { z } from "zod";
import { linesOf } from "@/lib/base/shared/json-lines";
import type { ToolCall } from "../message";
import type { Failure } from "../outcome";
import { apiErrorOf } from "./failure";
import { ProviderError, type ReplyPart } from "./provider";

const END_OF_STREAM = "[DONE]";

/** Servers leave out any part, so none is taken for granted. A part that could hold text must be readable. */
const optionalText = z.string().nullish().catch(null);
const optionalCount = z.int32().nonnegative().nullish().catch(null);
const blockSchema = z.object({
  type: z.string().optional(),
  text: z.string().optional(),
  refusal: optionalText,
});
const messageSchema = z.object({
  content: z.union([z.string(), z.array(z.union([z.string(), blockSchema]))]).nullish(),
  refusal: optionalText,
  reasoning: optionalText,
  reasoning_content: optionalText,
  tool_calls: z
    .array(
      z.object({
        index: optionalCount,
        id: optionalText,
        function: z.object({ name: optionalText, arguments: z.unknown().optional() }).nullish(),
      }),
    )
    .nullish(),
});
const choiceSchema = z.object({
  message: messageSchema.nullish(),
  delta: messageSchema.nullish(),
  finish_reason: z.coerce.string().nullish(),
  native_finish_reason: optionalText,
  error: z.unknown().optional(),
});
const chunkSchema = z.object({
  model: optionalText,
  choices: z.array(choiceSchema).nullish(),
  usage: z
    .object({
      prompt_tokens: optionalCount,
      completion_tokens: optionalCount,
      completion_tokens_details: z.object({ reasoning_tokens: optionalCount }).nullish().catch(null),
    })
    .nullish()
    .catch(null),
});
type Chunk = z.infer<typeof chunkSchema>;

const COMPLETE = /^(stop|stop_sequence|end_turn|eos|eos_token|complete|tool_calls|tool_use|completed)$/i;
const INCOMPLETE: [RegExp, Failure][] = [
  [/content_filter|refusal|safety|recitation|blocklist|prohibited|spii|guardrail/i, "refused"],
  [/length|max_(output_)?tokens|context_window/i, "token_limit"],
  [/error/i, "server_error"],
];

/** The parts of a chat completion, whole or streamed. It throws unless the server shows that the reply is complete. */
export async function* readCompletion(
  response: Response,
  { stream, tokenLimit = Number.POSITIVE_INFINITY }: { stream: boolean; tokenLimit?: number },
): AsyncGenerator<ReplyPart> {
  // Some gateways answer in the other form than they were asked for.
  const type = response.headers.get("content-type") ?? "";
  const streamed = stream ? !/application\/json|text\/html/.test(type) : type.includes("text/event-stream");
  let ended = !streamed;
  let finished = false;
  let failure: ProviderError | undefined;
  let refusal = "";
  let tokens = 0;
  const calls: (ToolCall & { index?: number | null })[] = [];

  for await (const chunk of streamed ? streamedChunks(response) : [await wholeChunk(response)]) {
    if (chunk === END_OF_STREAM) {
      ended = true;
      break;
    }
    const { model, usage, choices } = chunk;
    const choice = choices?.[0];
    const message = streamed ? (choice?.delta ?? choice?.message) : (choice?.message ?? choice?.delta);
    const content = readMessage(message ?? {});
    yield {
      type: "facts",
      model: model || null,
      promptTokens: usage?.prompt_tokens,
      completionTokens: usage?.completion_tokens,
      reasoned: content.reasoned || Boolean(usage?.completion_tokens_details?.reasoning_tokens),
    };
    if (content.text) yield { type: "text", text: content.text };
    for (const { index, id, function: named } of message?.tool_calls ?? []) {
      // Some servers give every call the same index, or none. A new id then starts the next call.
      const begun = calls.findLast((known) =>
        id ? known.id === id : known.index === index || index === undefined,
      );
      const call = (streamed && begun) || { index, id: id ?? "", name: "", arguments: "" };
      if (call !== begun) calls.push(call);
      const input = named?.arguments ?? "";
      call.name ||= named?.name ?? "";
      call.arguments += typeof input === "string" ? input : JSON.stringify(input);
    }
    if (choice?.error) throw apiErrorOf(choice);
    refusal += content.refusal;
    tokens = usage?.completion_tokens ?? tokens;
    finished ||= Boolean(choice?.finish_reason);
    // A later "stop" does not bring back what a filter or a limit removed.
    failure ??= choice && failureOfFinish(choice);
  }

  if (refusal) throw new ProviderError("refused", refusal);
  if (failure) throw failure;
  if (!finished && !ended) throw new ProviderError("cut");
  if (!finished && tokens >= tokenLimit) throw new ProviderError("token_limit");
  for (const { index: _index, ...call } of calls) yield { type: "call", call };
}

async function wholeChunk(response: Response): Promise<Chunk> {
  const body = await response.text();
  const chunk = /^\s*[[{]/.test(body) ? parseChunk(body) : undefined;
  if (chunk?.choices) return chunk;
  // Status 200 may bring the web page of a server that is not a model's.
  throw apiErrorOf({ message: `The response is not a chat completion: ${body}` });
}

/** Read by line, since an event parser drops the `error:` lines in which older llama.cpp servers report a failure. */
async function* streamedChunks({ body }: Response): AsyncGenerator<Chunk | typeof END_OF_STREAM> {
  const withLastLineEnded = new TransformStream({
    flush: (controller) => controller.enqueue(new TextEncoder().encode("\n")),
  });
  let isErrorEvent = false;
  for await (const line of linesOf(body?.pipeThrough(withLastLineEnded) ?? null)) {
    const [, field, value] = /^(data|event|error):(.*)$/s.exec(line) ?? [];
    const data = value?.trim();
    if (!data) continue;
    if (field === "event") isErrorEvent = data === "error";
    else if (field === "error" || isErrorEvent) throw apiErrorOf(jsonOrText(data));
    else yield data === END_OF_STREAM ? data : parseChunk(data);
  }
}

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function parseChunk(json: string): Chunk {
  const raw: unknown = JSON.parse(json);
  const { error, object, choices, detail } = z.looseObject({}).safeParse([raw].flat()[0]).data ?? {};
  if (error || object === "error" || (detail && !choices)) throw apiErrorOf(raw);
  const chunk = chunkSchema.safeParse(raw).data;
  if (!chunk) throw new ProviderError("server_error", `Part of the reply could not be read: ${json}`);
  return chunk;
}

/** Content is a string, or a list of text and thinking blocks. One stream may mix the two. */
function readMessage(message: z.infer<typeof messageSchema>): {
  text: string;
  refusal: string;
  reasoned: boolean;
} {
  const reasoning = message.reasoning || message.reasoning_content;
  const read = { text: "", refusal: message.refusal ?? "", reasoned: Boolean(reasoning?.trim()) };
  for (const block of [message.content ?? []].flat()) {
    if (typeof block === "string") read.text += block;
    else if (/think|reason/.test(block.type ?? "")) read.reasoned = true;
    else if (block.refusal) read.refusal += block.refusal;
    else if (block.text !== undefined) read.text += block.text;
    // Mistral's references to sources are the only other blocks known to hold none of the answer.
    else if (block.type !== "reference") {
      throw new ProviderError("server_error", `The reply has a part of the unknown type "${block.type}".`);
    }
  }
  return read;
}

/** An unknown reason is never success. A gateway's "stop" may stand for a native reason that says otherwise. */
function failureOfFinish(choice: z.infer<typeof choiceSchema>): ProviderError | undefined {
  const { finish_reason: reason, native_finish_reason: native } = choice;
  const said = [reason, native].filter(Boolean).join(", ");
  const known = INCOMPLETE.find(([pattern]) => pattern.test(said))?.[1];
  const failure = known ?? (reason && !COMPLETE.test(reason) ? "cut" : undefined);
  return failure && new ProviderError(failure, `The finish reason was "${said}".`);
}

import type { Script } from "@/e2e/support/model-server";
import type { Outcome } from "@/lib/participant/models/outcome";

// Written from each provider's documentation and from reports in issue trackers. None is a recording.

export interface ProviderReply {
  name: string;
  outcome: Outcome;
  /** What the researcher must be told. */
  error?: string;
  /** The response when the model means to say `text`. */
  respond(text: string, stream: boolean): Script;
}

type Respond = ProviderReply["respond"];
interface Shape {
  /** The parts of the message, in order. */
  parts?(text: string): object[];
  /** Fields of the last choice. */
  end?: object;
  /** Stream chunks or raw lines that come first and last. */
  before?: (object | string)[];
  after?: (object | string)[];
  newline?: string;
}

const DONE = "data: [DONE]";
const THOUGHT = "1. **Plan:** Consider the SECRET options.\n2. Decide.";
const words = (text: string): object[] => text.split(/(?<=\s)(?=\S)/).map((content) => ({ content }));
const letters = (text: string): object[] => [...text].map((content) => ({ content }));
/** Up to a line's end, so that what is left still looks like an answer. */
const start = (text: string): object[] => words(text.slice(0, text.lastIndexOf("\n")));

function reply({ parts = words, end = { finish_reason: "stop" }, ...rest }: Shape): Respond {
  const { before = [], after = [DONE], newline = "\n" } = rest;
  return (text, stream) => {
    if (!stream) return { body: { choices: [{ message: merged(parts(text)), ...end }] } };
    const choices = [...parts(text).map((delta) => ({ delta, finish_reason: null })), { delta: {}, ...end }];
    const events = [...before, ...choices.map((choice) => ({ choices: [choice] })), ...after];
    const lines = events.map((event) =>
      typeof event === "string" ? event : `data: ${JSON.stringify(event)}`,
    );
    return { raw: lines.map((line) => line + newline + newline).join("") };
  };
}

function merged(parts: object[]): object {
  const message: Record<string, unknown> = { role: "assistant" };
  for (const field of new Set(parts.flatMap(Object.keys))) {
    const values = parts.flatMap((part) => Reflect.get(part, field) ?? []);
    message[field] = values.every((value) => typeof value === "string")
      ? values.join("")
      : values.map((value) => (typeof value === "string" ? { type: "text", text: value } : value));
  }
  return message;
}

const stopsWith = (finish_reason: string, more = {}): Respond =>
  reply({ parts: start, end: { finish_reason, ...more } });
const fails = (status: number, body: object | string): Respond => {
  const raw = typeof body === "string" ? body : JSON.stringify(body);
  return () => ({ status, raw, headers: { "retry-after": "0" } });
};
/** A failure after some text, which a stream reports in its own way. */
const breaksOff =
  (after: Shape["after"], whole: Respond): Respond =>
  (text, stream) =>
    (stream ? reply({ parts: start, end: {}, after }) : whole)(text, stream);

const OVERLOADED = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };
const ENGINE_ERROR = { object: "error", message: "Engine is dead", type: "InternalServerError", code: 500 };
const CONTEXT_ERROR = { code: 400, message: "the request exceeds the available context size" };
const thinking = { type: "thinking", thinking: [{ type: "text", text: THOUGHT }] };

type Row = [name: string, outcome: Outcome, respond: Respond, error?: string];

const ROWS: Record<string, Row[]> = {
  OpenAI: [
    [
      "usage in a last chunk",
      "ok",
      reply({ after: [{ choices: [], usage: { completion_tokens: 9 } }, DONE] }),
    ],
    ["the token limit", "token_limit", stopsWith("length")],
    ["a refusal", "refused", reply({ parts: () => [{ content: null, refusal: "I can't." }] }), "I can't."],
    [
      "a spent quota",
      "rate_limited",
      fails(429, { error: { message: "Check your plan", type: "insufficient_quota", code: null } }),
      "Check your plan",
    ],
    ["a dropped connection", "cut", (text) => ({ text, cut: true })],
  ],
  Azure: [
    [
      "filter results around the text",
      "ok",
      reply({
        before: [{ model: "", choices: [], prompt_filter_results: [] }],
        after: [{ choices: [{ finish_reason: null, content_filter_results: {} }] }, DONE],
      }),
    ],
    ["a filtered reply", "refused", stopsWith("content_filter")],
    [
      "a filter that reports after the stop",
      "refused",
      (text, stream) =>
        (stream
          ? reply({ after: [{ choices: [{ finish_reason: "content_filter" }] }, DONE] })
          : stopsWith("content_filter"))(text, stream),
    ],
    ["a filtered prompt", "refused", fails(400, { error: { code: "content_filter", message: "Filtered" } })],
    ["a gateway's message", "unauthorised", fails(401, { statusCode: 401, message: "No token" }), "No token"],
  ],
  Gemini: [
    ["CRLF between events", "ok", reply({ newline: "\r\n" })],
    ["thoughts in tags", "ok", reply({ parts: (text) => words(`<thought>${THOUGHT}</thought>${text}`) })],
    ["recitation", "refused", stopsWith("content_filter: RECITATION"), "RECITATION"],
    ["an unknown reason", "cut", stopsWith("OTHER"), "OTHER"],
    [
      "an error in a list",
      "rejected",
      fails(400, [{ error: { code: 400, message: "Bad name" } }]),
      "Bad name",
    ],
  ],
  Mistral: [
    [
      "thinking and text blocks, then strings",
      "ok",
      reply({
        parts: (text) => [
          { content: [thinking] },
          { content: [thinking, { type: "text", text: text.slice(0, 7) }] },
          ...words(text.slice(7)),
        ],
      }),
    ],
    ["the model's length", "token_limit", stopsWith("model_length")],
    ["a validation error", "rejected", fails(422, { detail: [{ msg: "Extra inputs" }] }), "Extra inputs"],
    [
      "a block of an unknown type",
      "server_error",
      reply({ parts: (text) => [...start(text), { content: [{ type: "audio" }] }] }),
      "audio",
    ],
  ],
  Anthropic: [
    ["pings", "ok", reply({ before: ['event: ping\ndata: {"type": "ping"}'] })],
    ["its own word for the end", "ok", reply({ end: { finish_reason: "end_turn" } })],
    ["a refusal in mid-reply", "refused", stopsWith("refusal")],
    [
      "overload",
      "server_error",
      breaksOff([`event: error\ndata: ${JSON.stringify(OVERLOADED)}`], fails(529, OVERLOADED)),
      "Overloaded",
    ],
  ],
  OpenRouter: [
    [
      "comments and a reasoning field",
      "ok",
      reply({
        before: [": OPENROUTER PROCESSING"],
        parts: (text) => [{ reasoning: THOUGHT }, ...words(text)],
      }),
    ],
    ["[DONE] with no finish reason", "ok", reply({ end: {} })],
    ["a stop that hides a limit", "token_limit", stopsWith("stop", { native_finish_reason: "MAX_TOKENS" })],
    [
      "an error in the choice",
      "server_error",
      stopsWith("error", { error: { code: 502, message: "Gone" } }),
      "Gone",
    ],
    [
      "the words of the provider behind it",
      "rejected",
      fails(400, {
        error: { code: 400, message: "Provider returned error", metadata: { raw: "No such field" } },
      }),
      "No such field",
    ],
    ["moderation", "refused", fails(403, { error: { code: 403, message: "Your input was flagged" } })],
  ],
  Ollama: [
    [
      "reasoning in tags",
      "ok",
      reply({ parts: (text) => letters(`<think>\n${THOUGHT}\n</think>\n\n${text}`) }),
    ],
    ["a stream with no end", "cut", breaksOff([], (text) => ({ text, cut: true }))],
    ["an error as a string", "rejected", fails(404, { error: "model not found" }), "model not found"],
  ],
  vLLM: [
    [
      "only a closing tag, in mid-line",
      "ok",
      reply({ parts: (text) => letters(`${THOUGHT}</think>${text}`) }),
    ],
    ["an aborted request", "cut", stopsWith("abort")],
    [
      "an engine failure",
      "server_error",
      breaksOff([ENGINE_ERROR, DONE], fails(500, ENGINE_ERROR)),
      "Engine is dead",
    ],
    ["a wrong path", "rejected", fails(404, { detail: "Not Found" }), "Not Found"],
  ],
  "llama.cpp": [
    [
      "a reasoning_content field",
      "ok",
      reply({ parts: (text) => [{ reasoning_content: THOUGHT }, ...words(text)] }),
    ],
    [
      "reasoning that uses up the tokens",
      "token_limit",
      reply({ parts: () => [{ reasoning_content: THOUGHT }], end: { finish_reason: "length" } }),
    ],
    [
      "an error line before [DONE]",
      "too_long",
      breaksOff([`error: ${JSON.stringify(CONTEXT_ERROR)}`, DONE], fails(400, { error: CONTEXT_ERROR })),
      "context size",
    ],
    ["a proxy's page", "server_error", fails(502, "<html>Bad Gateway</html>"), "Bad Gateway"],
  ],
};

export const PROVIDER_REPLIES: ProviderReply[] = Object.entries(ROWS).flatMap(([provider, rows]) =>
  rows.map(([name, outcome, respond, error]) => ({ name: `${provider}: ${name}`, outcome, respond, error })),
);

// Replies with tool calls, as each protocol's documentation describes them.
import type { ReceivedRequest } from "./model-server";

/** A tool's name and its arguments. Text is sent as it is, so that it can be malformed. */
export type ScriptedCall = [name: string, input: object | string];

interface Reply {
  text: string;
  calls: { id: string; name: string; input: string }[];
}

const USAGE = { input: 1000, output: 100 };
let made = 0;

export function replyWith(text: string, calls: ScriptedCall[] = []): Reply {
  return {
    text,
    calls: calls.map(([name, input]) => ({
      id: `call_${++made}`,
      name,
      input: typeof input === "string" ? input : JSON.stringify(input),
    })),
  };
}

const data = (value: object): string => `data: ${JSON.stringify(value)}\n\n`;
const words = (text: string): string[] => text.split(/(?<=\s)(?=\S)/).filter(Boolean);
const halves = (text: string): string[] => [text.slice(0, text.length / 2), text.slice(text.length / 2)];

export function chatCompletionEvents(
  { body }: { body: { model: string } },
  { text, calls }: Reply,
): string[] {
  const chunk = (delta: object, finish_reason: string | null = null): string =>
    data({ model: body.model, choices: [{ index: 0, delta, finish_reason }] });
  return [
    ...words(text).map((content) => chunk({ content })),
    ...calls.flatMap(({ id, name, input }, index) => [
      chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
      ...halves(input).map((part) => chunk({ tool_calls: [{ index, function: { arguments: part } }] })),
    ]),
    chunk({}, "tool_calls"),
    data({ choices: [], usage: { prompt_tokens: USAGE.input, completion_tokens: USAGE.output } }),
    "data: [DONE]\n\n",
  ];
}

export function responsesEvents({ body }: ReceivedRequest, { text, calls }: Reply): string[] {
  const thought = { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "sealed" };
  const output = [
    ...(body.include ? [thought] : []),
    ...(text ? [{ type: "message", role: "assistant", content: [{ type: "output_text", text }] }] : []),
    ...calls.map(({ id, name, input }) => ({
      type: "function_call",
      id: `fc_${id}`,
      call_id: id,
      name,
      arguments: input,
    })),
  ];
  const usage = { input_tokens: USAGE.input, output_tokens: USAGE.output };
  return [
    { type: "response.created", response: { status: "in_progress", output: [] } },
    ...words(text).map((delta) => ({ type: "response.output_text.delta", delta })),
    ...output.map((item) => ({ type: "response.output_item.done", item })),
    { type: "response.completed", response: { status: "completed", model: body.model, output, usage } },
  ].map((event) => `event: ${event.type}\n${data(event)}`);
}

/** The assistant first uses a tool of its own, which is not ours to run. */
export function agUiEvents({ body: { threadId, runId } }: ReceivedRequest, { text, calls }: Reply): string[] {
  const call = ({ id: toolCallId, name: toolCallName, input }: Reply["calls"][number]): object[] => [
    { type: "TOOL_CALL_START", toolCallId, toolCallName },
    ...halves(input).map((delta) => ({ type: "TOOL_CALL_ARGS", toolCallId, delta })),
    { type: "TOOL_CALL_END", toolCallId },
  ];
  return [
    { type: "RUN_STARTED", threadId, runId },
    ...call({ id: "own", name: "look_up", input: "{}" }),
    { type: "TOOL_CALL_RESULT", messageId: "found", toolCallId: "own", content: "Nothing." },
    ...words(text).map((delta) => ({
      type: "TEXT_MESSAGE_CHUNK",
      messageId: "said",
      role: "assistant",
      delta,
    })),
    ...calls.flatMap(call),
    { type: "RUN_FINISHED", threadId, runId },
  ].map(data);
}

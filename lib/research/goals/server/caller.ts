import pLimit, { type LimitFunction } from "p-limit";
import { z } from "zod";
import { AppError, messageOf } from "@/lib/base/shared/errors";
import type { Ask, Question } from "../question";
import type { Call } from "../results";
import { fingerprint } from "./results-file";

/** After this many failures in a row, the model is down or the key is wrong. */
const MAX_FAILURES_IN_A_ROW = 6;
/** What a chat template and the reply's format may add to a prompt. */
const PROMPT_OVERHEAD = 100;

export interface BenchmarkModel {
  name: string;
  rehearsal: boolean;
  /** Whatever else changes its replies. */
  settings: { maxTokens: number; temperature?: number; url?: string; reasoningEffort?: string; api?: string };
  complete: (
    question: Question<unknown>,
  ) => Promise<{ text: string; model: string; cutOff: boolean; tokens?: number }>;
}

export type StoredCall = Omit<Call, "messages">;

/** Makes a run's model calls: each once at most, within the limits, and written down before it is used. */
export class Caller {
  tokens = 0;
  calls = 0;
  /** Why no more calls are made. */
  stopped: string | undefined;
  private reserved = 0;
  private readonly failuresInARow = new Map<BenchmarkModel, number>();
  private readonly started = new Map<string, Promise<StoredCall>>();
  private readonly limit: LimitFunction;

  constructor(
    private readonly options: {
      earlier: Map<string, StoredCall>;
      save: (call: Call) => void;
      concurrency: number;
      maxTokens: number;
      /** Asks again where an earlier run paid for a reply that could not be read. */
      retry: boolean;
    },
  ) {
    this.limit = pLimit(options.concurrency);
  }

  /** `onTokens` hears what each answer cost, whichever run paid for it. */
  asker(model: BenchmarkModel, onTokens: (tokens: number) => void): Ask {
    return async (question) => {
      const { name, rehearsal, settings } = model;
      const key = fingerprint([
        name,
        rehearsal,
        settings,
        question.messages,
        z.toJSONSchema(question.format),
      ]);
      const started =
        this.started.get(key) ??
        this.reuse(key, question) ??
        this.limit(() => this.call(key, model, question));
      this.started.set(key, started);
      const call = await started;
      onTokens(call.tokens);
      if (call.reply === null) throw new AppError("unavailable", call.error ?? "The call failed.");
      const answer = readAnswer(call.reply, question.answer);
      if (answer !== undefined) return answer;
      const cause = call.cutOff ? "was cut off. Raise --reply-tokens" : "is not in the requested format";
      throw new AppError("invalid", `The reply ${cause}.`);
    };
  }

  private reuse(key: string, question: Question<unknown>): Promise<StoredCall> | undefined {
    const call = this.options.earlier.get(key);
    if (!call || call.reply === null) return undefined;
    if (this.options.retry && readAnswer(call.reply, question.answer) === undefined) return undefined;
    return Promise.resolve(call);
  }

  private async call(key: string, model: BenchmarkModel, question: Question<unknown>): Promise<StoredCall> {
    // A token is at least a byte, so this is the most that the call can cost.
    const most =
      Buffer.byteLength(JSON.stringify(question.messages) + (JSON.stringify(question.tools) ?? "")) +
      PROMPT_OVERHEAD +
      model.settings.maxTokens;
    if (this.tokens + this.reserved + most > this.options.maxTokens) {
      this.stopped ??= `The next call could pass the cap of ${this.options.maxTokens} tokens (--max-tokens).`;
    }
    if (this.stopped) throw new AppError("rate_limited", this.stopped);

    this.reserved += most;
    const start = performance.now();
    let outcome: Pick<Call, "model" | "reply" | "cutOff" | "tokens" | "error">;
    try {
      const { text, tokens, ...rest } = await model.complete(question);
      outcome = { ...rest, reply: text, tokens: tokens ?? most };
      this.failuresInARow.delete(model);
    } catch (error) {
      outcome = { model: model.name, reply: null, cutOff: false, tokens: 0, error: messageOf(error) };
      const failures = (this.failuresInARow.get(model) ?? 0) + 1;
      this.failuresInARow.set(model, failures);
      if (failures >= MAX_FAILURES_IN_A_ROW)
        this.stopped ??= `${failures} calls in a row to ${model.name} failed.`;
    }
    this.reserved -= most;
    this.tokens += outcome.tokens;
    this.calls++;
    const call = {
      kind: "call",
      key,
      ...outcome,
      milliseconds: Math.round(performance.now() - start),
    } as const;
    this.options.save({ ...call, messages: question.messages });
    return call;
  }
}

/** The JSON object in a reply, past any reasoning, preamble or code fence. */
function readAnswer<Answer>(reply: string, schema: z.ZodType<Answer>): Answer | undefined {
  const text = reply.split("</think>").at(-1) ?? "";
  try {
    return schema.safeParse(JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1))).data;
  } catch {
    return undefined;
  }
}

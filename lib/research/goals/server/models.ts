import { AppError } from "@/lib/base/shared/errors";
import {
  type DefaultModel,
  type ModelSettings,
  withDefaultModel,
} from "@/lib/definitions/study/schema/model";
import { answerOf } from "@/lib/participant/assistant/replies/reasoning";
import { callModel } from "@/lib/participant/assistant/server/call-model";
import { FAILURES, type Failure } from "@/lib/participant/models/outcome";
import { embedTexts } from "@/lib/participant/models/server/embed-texts";
import { type Environment, resolveEndpoint } from "@/lib/participant/models/server/endpoint";
import { serverDefaultModel } from "@/lib/research/console/versions/server/default-model";
import { rehearse } from "../rehearsal";
import type { BenchmarkModel } from "./caller";
import type { MineOptions } from "./mine-goals";

/** Node stops waiting for a reply's first byte after this long, so a longer call has to be streamed. */
const UNSTREAMED_SECONDS = 300;
const EMBEDDING_BATCH = 32;

export interface ModelChoice {
  /** Without one, the default model is used. */
  name?: string;
  /** As in a study file: "default", "rehearsal", a name set in the environment, or a URL. */
  endpoint: string;
  api?: ModelSettings["api"];
  temperature?: number;
  replyTokens: number;
  limitField?: "max_tokens" | "max_completion_tokens";
  timeout: number;
}

export function benchmarkModel(choice: ModelChoice, env: Environment): BenchmarkModel {
  const { api, temperature, replyTokens: maxTokens, timeout: timeoutSeconds } = choice;
  const endpoint = resolveEndpoint(choice, env);
  const url = endpoint === "rehearsal" ? undefined : endpoint.url;
  const { name, reasoningEffort } = withDefaultModel<Partial<DefaultModel> & Pick<ModelChoice, "api">>(
    { name: url ? choice.name : "rehearsal", api },
    serverDefaultModel(env),
  );
  const field =
    choice.limitField ??
    (url?.startsWith("https://api.openai.com/") ? "max_completion_tokens" : "max_tokens");
  const limit = field === "max_tokens" ? { maxTokens } : { maxCompletionTokens: maxTokens };
  return {
    name,
    rehearsal: !url,
    settings: {
      maxTokens,
      temperature,
      url,
      ...(reasoningEffort && { reasoningEffort }),
      ...(api && { api }),
    },
    async complete(question) {
      const reply = await callModel({
        endpoint,
        model: { name, api, reasoningEffort, temperature, timeoutSeconds, ...limit },
        purpose: `goal-${question.name}`,
        messages: question.messages,
        tools: question.tools,
        format: question.tools ? undefined : { name: question.name, schema: question.format },
        rehearse: () => rehearse(question),
        onText: timeoutSeconds > UNSTREAMED_SECONDS ? () => {} : undefined,
      });
      const { outcome, promptTokens, completionTokens } = reply;
      // These three were answered and paid for, however little use the answer is.
      if (outcome !== "ok" && !["token_limit", "empty", "refused"].includes(outcome)) {
        throw new AppError("unavailable", describeFailure(outcome, reply.error));
      }
      const tokens =
        promptTokens === null || completionTokens === null ? undefined : promptTokens + completionTokens;
      const { calls, reasoning } = reply;
      const isStep = question.tools && outcome !== "token_limit";
      const text = isStep ? JSON.stringify({ text: answerOf(reply.text), calls, reasoning }) : reply.text;
      return { text, model: reply.model ?? name, cutOff: outcome === "token_limit", tokens };
    },
  };
}

export function embeddingsModel(
  choice: { name: string; endpoint: string },
  env: Environment,
): MineOptions["embeddings"] {
  const endpoint = resolveEndpoint(choice, env);
  if (endpoint === "rehearsal") {
    throw new AppError(
      "invalid",
      "Embeddings need an endpoint. Set OPENAI_API_KEY or OPENAI_BASE_URL, or give --embeddings-endpoint.",
    );
  }
  const model = { name: choice.name, timeoutSeconds: UNSTREAMED_SECONDS };
  return {
    model: choice.name,
    async embed(texts) {
      const vectors: number[][] = [];
      for (let start = 0; start < texts.length; start += EMBEDDING_BATCH) {
        const reply = await embedTexts({
          endpoint,
          model,
          texts: texts.slice(start, start + EMBEDDING_BATCH),
        });
        if (reply.outcome !== "ok")
          throw new AppError("unavailable", `Embeddings: ${describeFailure(reply.outcome, reply.error)}`);
        vectors.push(...reply.vectors);
      }
      return vectors;
    },
  };
}

function describeFailure(outcome: Failure, providersWords: string | null): string {
  return [FAILURES[outcome], providersWords].filter(Boolean).join(" ");
}

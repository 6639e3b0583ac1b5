import { z } from "zod";
import { toJson } from "@/lib/base/db/json";
import type { Services } from "@/lib/base/services/services";
import { messageOf } from "@/lib/base/shared/errors";
import { conditionsInUse } from "@/lib/definitions/study/design";
import { type NamedModel, withDefaultModel } from "@/lib/definitions/study/schema/model";
import type { Study } from "@/lib/definitions/study/schema/study";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import { answerOf } from "@/lib/participant/assistant/replies/reasoning";
import { answerIn } from "@/lib/participant/assistant/server/ask-model";
import { callModel, type ModelReply } from "@/lib/participant/assistant/server/call-model";
import { type SampleQuestion, sampleQuestions } from "@/lib/participant/assistant/server/sample-questions";
import { noteReasoning } from "@/lib/participant/assistant/server/unmarked-reasoning";
import { FAILURES, type Purpose } from "@/lib/participant/models/outcome";
import { type Endpoint, resolveEndpoint } from "@/lib/participant/models/server/endpoint";
import { shutdownDateOf } from "@/lib/participant/models/server/shutdown-date";
import { checkShutdown, type Finding, failed, passed, warning } from "../live-checks";

const FEATURES: Record<Purpose, string> = {
  chat: "chat",
  suggest: "suggestions",
  debug: "debugging help",
  insight: "insights",
  preview: "previews",
  autocomplete: "completions",
  agent: "the agent",
};

export interface ModelInUse {
  model: NamedModel;
  conditions: string[];
  /** By the request that each makes, so that a call which conditions share is made once. */
  questions: Map<string, SampleQuestion>;
}

/** Conditions with the same model settings count once. */
export function modelsInUse(study: Study): ModelInUse[] {
  const bySettings = new Map<string, ModelInUse>();
  for (const id of conditionsInUse(study)) {
    const assistant = study.conditions[id]?.assistant;
    if (!assistant) continue;
    const model = withDefaultModel(assistant.model);
    const use: ModelInUse = bySettings.get(toJson(model)) ?? { model, conditions: [], questions: new Map() };
    bySettings.set(toJson(model), use);
    use.conditions.push(id);
    for (const question of sampleQuestions(assistant, study.prompts)) {
      const format = question.format && z.toJSONSchema(question.format.schema);
      use.questions.set(toJson([model, question.messages, format, question.tools]), question);
    }
  }
  return [...bySettings.values()];
}

/** The calls that an edit adds or changes. */
export function changedModels(before: Study, after: Study): ModelInUse[] {
  const known = new Set(modelsInUse(before).flatMap(({ questions }) => [...questions.keys()]));
  return modelsInUse(after)
    .map((use) => ({ ...use, questions: new Map([...use.questions].filter(([key]) => !known.has(key))) }))
    .filter(({ questions }) => questions.size > 0);
}

export async function checkModels(services: Services, models: ModelInUse[]): Promise<Finding[]> {
  if (models.length === 0) return [passed("No condition uses a model.")];
  const findings = await Promise.all([
    ...models.map((use) => checkModel(services, use)),
    checkRetirements(services, models),
  ]);
  return findings.flat();
}

/** For the overview, since a date can be announced after a study has gone live. */
export async function viewRetirements(services: Services, studyId: string): Promise<Finding[]> {
  return checkRetirements(services, modelsInUse((await loadVersion(services, studyId)).study));
}

async function checkRetirements({ env, now }: Services, models: ModelInUse[]): Promise<Finding[]> {
  const distinct = new Map(models.map(({ model }) => [toJson([model.endpoint, model.name]), model]));
  const results = await Promise.allSettled(
    [...distinct.values()].map(async (model) => {
      const endpoint = resolveEndpoint(model, env);
      const date =
        endpoint === "rehearsal" || model.api === "ag-ui" ? null : await shutdownDateOf(endpoint, model.name);
      return checkShutdown(model.name, date, now());
    }),
  );
  // An endpoint that is not set is reported by `checkModel`.
  return results.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
}

async function checkModel(
  { env }: Services,
  { model, conditions, questions }: ModelInUse,
): Promise<Finding[]> {
  const names = conditions.join(", ");
  const subject = `${model.name}, in ${names}`;
  let endpoint: Endpoint;
  try {
    endpoint = resolveEndpoint(model, env);
  } catch (error) {
    return [failed(`${subject}: ${messageOf(error)}`)];
  }
  if (endpoint === "rehearsal") {
    const cure =
      model.endpoint.toLowerCase() === "default"
        ? "Set OPENAI_API_KEY or OPENAI_BASE_URL and restart the server."
        : "Choose another endpoint.";
    return [failed(`A live study cannot use the rehearsal model. It is used by: ${names}. ${cure}`)];
  }

  const slowestMs = new Map<string, number>();
  const unusable = new Set<string>();
  let reasons = false;
  // One at a time, since a local server would queue them and the last would time out.
  for (const question of questions.values()) {
    const feature = FEATURES[question.purpose];
    const reply = await callModel({ ...question, endpoint, model });
    const { outcome } = answerIn(reply, question);
    if (outcome !== "ok" && reply.outcome !== "ok") {
      const cause = `${FAILURES[reply.outcome]} ${reply.error ?? ""}`.trim();
      return [failed(`${subject}: The test of ${feature} failed. ${cause}`)];
    }
    if (outcome in FAILURES) unusable.add(feature);
    noteReasoning(model, reply.text);
    reasons ||= hasReasoned(reply);
    slowestMs.set(feature, Math.max(slowestMs.get(feature) ?? 0, reply.latencyMs));
  }

  const times = [...slowestMs].map(([feature, ms]) => `${feature} ${(ms / 1000).toFixed(1)} s`);
  const findings = [passed(`${model.name} answered: ${times.join(", ") || "no feature calls it"}.`)];
  if (unusable.size > 0) {
    findings.push(
      warning(
        `${subject}: The test reply for ${[...unusable].join(", ")} was not in the expected format, so a ` +
          "participant would have seen nothing. Check again, or try another model or structured output.",
      ),
    );
  }
  if (reasons && (model.reasoningEffort ?? "none") === "none") {
    findings.push(
      warning(
        `${subject}: The model reasons before it answers, which delays its replies. ` +
          "Turn that off with the reasoning effort or an extra parameter, or set an effort to keep it.",
      ),
    );
  }
  return findings;
}

/** Some models write an empty block when reasoning is off. */
function hasReasoned({ reasoned, text }: ModelReply): boolean {
  const hidden = text.slice(0, text.length - answerOf(text).length);
  return reasoned || hidden.replace(/[<[]\/?\w+[>\]]/g, "").trim() !== "";
}

import { z } from "zod";
import type { Services } from "@/lib/base/services/services";
import { messageOf } from "@/lib/base/shared/errors";
import { type ModelSettings, withDefaultModel } from "@/lib/definitions/study/schema/model";
import { callModel } from "@/lib/participant/assistant/server/call-model";
import { FAILURES, type Outcome } from "@/lib/participant/models/outcome";
import { type Endpoint, resolveEndpoint } from "@/lib/participant/models/server/endpoint";
import { serverDefaultModel } from "../../versions/server/default-model";

export interface Probe {
  ok: boolean;
  outcome: Outcome;
  /** For the researcher, with the provider's own words where it failed. */
  message: string;
  rehearsal: boolean;
  /** The model that the provider says answered. */
  model: string | null;
  latencyMs: number;
}

/** One short streamed call with a condition's own settings, so that a setting the endpoint refuses shows now. */
export async function probeModel({ env }: Pick<Services, "env">, settings: ModelSettings): Promise<Probe> {
  const model = withDefaultModel(settings, serverDefaultModel(env));
  let endpoint: Endpoint;
  try {
    endpoint = resolveEndpoint(model, env);
  } catch (error) {
    return {
      ok: false,
      outcome: "not_configured",
      message: messageOf(error),
      rehearsal: false,
      model: null,
      latencyMs: 0,
    };
  }
  const reply = await callModel({
    endpoint,
    model,
    purpose: "probe",
    messages: [{ role: "user", content: 'Answer with this JSON and nothing else: {"ready": true}' }],
    format: model.structuredOutput ? { name: "probe", schema: z.object({ ready: z.boolean() }) } : undefined,
    rehearse: () => '{"ready": true}',
    onText: () => {},
  });
  const { outcome, latencyMs } = reply;
  const message =
    outcome === "ok"
      ? `${reply.model ?? model.name} answered in ${(latencyMs / 1000).toFixed(1)} s.`
      : `${FAILURES[outcome]} ${reply.error ?? ""}`.trim();
  return {
    ok: outcome === "ok",
    outcome,
    message,
    rehearsal: endpoint === "rehearsal",
    model: reply.model,
    latencyMs,
  };
}

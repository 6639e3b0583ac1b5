import { z } from "zod";
import type { Transaction } from "@/lib/base/db/database";
import { fromJson } from "@/lib/base/db/json";
import { AppError } from "@/lib/base/shared/errors";
import { parseStudy } from "@/lib/definitions/study/parse-study";
import {
  BUILT_IN_MODEL,
  type DefaultModel,
  modelSchema,
  REASONING_EFFORTS,
  withDefaultModel,
} from "@/lib/definitions/study/schema/model";
import { type Study, studyShape } from "@/lib/definitions/study/schema/study";
import type { Environment } from "@/lib/participant/models/server/endpoint";

export function serverDefaultModel(env: Environment): DefaultModel {
  const name = env.INTERJECT_MODEL?.trim() || BUILT_IN_MODEL.name;
  if (!modelSchema.safeParse({ name }).success) throw new AppError("invalid", "INTERJECT_MODEL is too long.");
  const setting = env.INTERJECT_REASONING_EFFORT?.trim().toLowerCase();
  if (!setting) return name === BUILT_IN_MODEL.name ? BUILT_IN_MODEL : { name };
  const reasoningEffort = z.enum(REASONING_EFFORTS).safeParse(setting).data;
  if (reasoningEffort) return { name, reasoningEffort };
  throw new AppError("invalid", `INTERJECT_REASONING_EFFORT must be one of ${REASONING_EFFORTS.join(", ")}.`);
}

/** A study that has gone live keeps the default that it has, so that an unrelated edit never changes its treatment. */
export async function defaultModelOf(
  db: Transaction,
  env: Environment,
  studyId: string,
): Promise<DefaultModel> {
  const current = serverDefaultModel(env);
  const latest = await db.version.findFirst({
    where: { studyId, study: { status: { in: ["live", "closed"] } } },
    orderBy: { number: "desc" },
    select: { yamlJson: true, definitionJson: true },
  });
  const written = latest && parseStudy(fromJson<string>(latest.yamlJson));
  if (!latest || !written?.ok) return current;

  const saved = studyShape.parse(fromJson(latest.definitionJson));
  let kept = current;
  for (const [id, { assistant }] of Object.entries(written.value.conditions)) {
    const { name, reasoningEffort } = saved.conditions[id]?.assistant?.model ?? {};
    if (name === undefined || assistant?.model.name !== undefined) continue;
    if (assistant?.model.reasoningEffort === undefined) return { name, reasoningEffort };
    if (name !== current.name) kept = { name };
  }
  return kept;
}

/** The study as a version saved now would hold it: with a model's name in every condition that has an assistant. */
export async function withNamedModels(db: Transaction, env: Environment, study: Study): Promise<Study> {
  const fallback = await defaultModelOf(db, env, study.id);
  const named = structuredClone(study);
  for (const { assistant } of Object.values(named.conditions)) {
    // Parsing puts the keys in order, so that equal settings give equal JSON.
    if (assistant) assistant.model = modelSchema.parse(withDefaultModel(assistant.model, fallback));
  }
  return named;
}

import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import { conditionsInUse } from "@/lib/definitions/study/design";
import type { Study } from "@/lib/definitions/study/schema/study";
import { usesRehearsal } from "./endpoint";

/** Those of the conditions that the rehearsal model would answer. */
export function rehearsedConditions(study: Study, conditions: string[], env: Services["env"]): string[] {
  return [...new Set(conditions)].filter((id) => {
    const model = study.conditions[id]?.assistant?.model;
    return model !== undefined && usesRehearsal(model, env);
  });
}

export function requireRealModels(study: Study, env: Services["env"]): void {
  const inUse = conditionsInUse(study);
  const rehearsed = rehearsedConditions(study, inUse, env);
  if (rehearsed.length > 0) {
    throw new AppError(
      "conflict",
      `A live study cannot use the rehearsal model. It is used by: ${rehearsed.join(", ")}.`,
    );
  }
}

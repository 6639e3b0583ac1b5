import { AppError } from "@/lib/base/shared/errors";
import { idSchema } from "@/lib/definitions/study/schema/common";
import { type Path, valueAt, type YamlEdit } from "./edit-yaml";

// Changes that touch several places of a study. `data` is the file as written, which need not be valid yet.

export function keysAt(data: unknown, path: Path): string[] {
  const value = valueAt(data, path);
  return typeof value === "object" && value !== null && !Array.isArray(value) ? Object.keys(value) : [];
}

export function listAt(data: unknown, path: Path): unknown[] {
  const value = valueAt(data, path);
  return Array.isArray(value) ? value : [];
}

export function requireNewId(id: string, taken: string[]): void {
  const fault = idSchema.safeParse(id).error?.issues[0]?.message;
  if (fault) throw new AppError("invalid", `"${id}" cannot be an id: ${fault}.`);
  if (taken.includes(id)) throw new AppError("invalid", `The id "${id}" is taken.`);
}

/** An arm's condition in each period. The file may give one for them all. */
export function armConditions(data: unknown, arm: string): string[] {
  const listed = listAt(data, ["arms", arm, "conditions"]).map(String);
  return listAt(data, ["periods"]).map((_, period) => listed[period] ?? listed.at(-1) ?? "");
}

/** The new arm copies an existing one, order included, with this condition in place of that arm's treatment. */
export function addArm(data: unknown, id: string, condition: string): YamlEdit[] {
  requireNewId(id, keysAt(data, ["arms"]));
  const model = clearestTreatment(data);
  if (!model) return [{ path: ["arms", id], value: { conditions: [condition] } }];
  const conditions = listAt(data, ["arms", model.arm, "conditions"]).map((listed) =>
    listed === model.treatment ? condition : listed,
  );
  const order = valueAt(data, ["arms", model.arm, "order"]);
  return [{ path: ["arms", id], value: { conditions, order } }];
}

/** The condition that best sets an arm apart: not the baseline, in the fewest arms, and in the latest period. */
function clearestTreatment(data: unknown): { arm: string; treatment: string } | undefined {
  const baseline = valueAt(data, ["analysis", "baseline"]) ?? "baseline";
  const rank = (condition: string): number =>
    condition === baseline ? Number.MAX_SAFE_INTEGER : armsWith(data, condition).length;
  return keysAt(data, ["arms"])
    .flatMap((arm) =>
      listAt(data, ["arms", arm, "conditions"])
        .map((listed) => ({ arm, treatment: String(listed) }))
        .reverse(),
    )
    .sort((a, b) => rank(a.treatment) - rank(b.treatment))[0];
}

export function renameArm(data: unknown, from: string, to: string): YamlEdit[] {
  requireNewId(to, keysAt(data, ["arms"]));
  return [{ path: ["arms", from], renameTo: to }];
}

export function addCondition(
  data: unknown,
  { id, label, copyOf }: { id: string; label: string; copyOf: string },
): YamlEdit[] {
  requireNewId(id, keysAt(data, ["conditions"]));
  const source = valueAt(data, ["conditions", copyOf]) as object | undefined;
  return [{ path: ["conditions", id], value: { ...source, label: label.trim() || undefined } }];
}

export function renameCondition(data: unknown, from: string, to: string): YamlEdit[] {
  requireNewId(to, keysAt(data, ["conditions"]));
  const mentions = keysAt(data, ["arms"]).flatMap((arm) =>
    listAt(data, ["arms", arm, "conditions"]).map((_, index): Path => ["arms", arm, "conditions", index]),
  );
  const renamed = [...mentions, ["analysis", "baseline"]].filter((path) => valueAt(data, path) === from);
  // The analysis finds the reference condition by this name unless it is told another.
  if (from === "baseline" && valueAt(data, ["analysis", "baseline"]) === undefined)
    renamed.push(["analysis", "baseline"]);
  return [{ path: ["conditions", from], renameTo: to }, ...renamed.map((path) => ({ path, value: to }))];
}

export function armsWith(data: unknown, condition: string): string[] {
  return keysAt(data, ["arms"]).filter((arm) =>
    listAt(data, ["arms", arm, "conditions"]).includes(condition),
  );
}

export function removeCondition(data: unknown, id: string): YamlEdit[] {
  const paths = [["conditions", id], ...armsWith(data, id).map((arm) => ["arms", arm])];
  if (valueAt(data, ["analysis", "baseline"]) === id) paths.push(["analysis", "baseline"]);
  return paths.map((path) => ({ path, value: undefined }));
}

export function copyModelToAll(data: unknown, from: string): YamlEdit[] {
  const modelOf = (id: string): Path => ["conditions", id, "assistant", "model"];
  const value = valueAt(data, modelOf(from));
  return keysAt(data, ["conditions"])
    .filter((id) => valueAt(data, ["conditions", id, "assistant"]) !== undefined)
    .filter((id) => JSON.stringify(valueAt(data, modelOf(id))) !== JSON.stringify(value))
    .map((id) => ({ path: modelOf(id), value }));
}

/** Arms that list a condition for each period keep doing so. */
function followPeriods(data: unknown, change: (conditions: unknown[]) => unknown[]): YamlEdit[] {
  return keysAt(data, ["arms"])
    .map((arm): Path => ["arms", arm, "conditions"])
    .filter((path) => listAt(data, path).length > 1)
    .map((path) => ({ path, value: change(listAt(data, path)) }));
}

export function addPeriod(data: unknown): YamlEdit[] {
  const periods = listAt(data, ["periods"]);
  const added = { path: ["periods", periods.length], value: periods.at(-1) ?? { minutes: 20 } };
  return [added, ...followPeriods(data, (conditions) => [...conditions, conditions.at(-1)])];
}

export function removePeriod(data: unknown, index: number): YamlEdit[] {
  const removed = { path: ["periods", index], value: undefined };
  return [
    removed,
    ...followPeriods(data, (conditions) => conditions.filter((_, period) => period !== index)),
  ];
}

export function taskTypesOf(data: unknown): Record<string, string[]> {
  const types = keysAt(data, ["tasks", "types"]);
  return Object.fromEntries(types.map((type) => [type, listAt(data, ["tasks", "types", type]).map(String)]));
}

/** Moves tasks into a type, or out of the study's use when it is null. A type left empty goes. */
export function setTaskType(data: unknown, ids: string[], type: string | null): YamlEdit[] {
  const before = taskTypesOf(data);
  const names = new Set([...Object.keys(before), ...(type === null ? [] : [type])]);
  return [...names].flatMap((name) => {
    const old = Object.hasOwn(before, name) ? (before[name] ?? []) : [];
    const now = name === type ? [...new Set([...old, ...ids])] : old.filter((id) => !ids.includes(id));
    return now.length === old.length
      ? []
      : [{ path: ["tasks", "types", name], value: now.length > 0 ? now : undefined }];
  });
}

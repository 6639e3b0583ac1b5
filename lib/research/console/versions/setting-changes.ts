import { parseStudy } from "@/lib/definitions/study/parse-study";

export interface SettingChange {
  setting: string;
  /** Undefined for something that was added or removed. */
  before?: string;
  after?: string;
}

/**
 * What two study files mean differently, defaults and anchors included, which their lines may hide or exaggerate.
 * Empty if either has a problem.
 */
export function settingChanges(before: string, after: string): SettingChange[] {
  const [old, current] = [parseStudy(before), parseStudy(after)];
  return old.ok && current.ok ? compare(old.value, current.value, []) : [];
}

function compare(before: unknown, after: unknown, path: string[]): SettingChange[] {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const [old, current] = [partsOf(before), partsOf(after)];
  if (!old || !current) return [{ setting: path.join("."), before: inWords(before), after: inWords(after) }];
  const keys = new Set([...old.keys(), ...current.keys()]);
  const changes = [...keys].flatMap((key) => compare(old.get(key), current.get(key), [...path, key]));
  const order = (parts: Map<string, unknown>, other: Map<string, unknown>): string =>
    [...parts.keys()].filter((key) => other.has(key)).join(", ");
  const reordered = {
    setting: `${path.join(".")} (order)`,
    before: order(old, current),
    after: order(current, old),
  };
  return reordered.before === reordered.after ? changes : [...changes, reordered];
}

/** Questions go by their ids, and periods by their numbers. Null for a value that is shown whole. */
function partsOf(value: unknown): Map<string, unknown> | null {
  if (typeof value !== "object" || value === null) return null;
  if (!Array.isArray(value)) return new Map(Object.entries(value));
  if (value.some((item) => typeof item !== "object")) return null;
  return new Map(value.map((item, index) => [String(item.id ?? index + 1), item]));
}

function inWords(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  if (Array.isArray(value)) return value.join(", ");
  return typeof value === "object" ? "present" : String(value);
}

import { isBlank, typedNumber } from "@/lib/definitions/study/schema/answers";
import type { Answer } from "@/lib/definitions/study/schema/question";

/** Names the group that a value falls in. Those with no value form a group of their own, which is null. */
export function stratumOf(value: Answer | undefined, cuts: number[]): string | null {
  if (isBlank(value)) return null;
  if (cuts.length === 0) return String(value).trim();
  const number = typeof value === "number" ? value : typedNumber(String(value), "en");
  if (typeof number !== "number") return null;
  const [from, below] = [cuts.findLast((cut) => cut <= number), cuts.find((cut) => cut > number)];
  if (from === undefined) return `under ${below}`;
  return below === undefined ? `${from} or more` : `${from} to under ${below}`;
}

/** Lists are typed by people, so neither a heading's letter case nor a value's makes a difference. */
export function valueInColumn(
  columns: [heading: string, value: string][],
  wanted: string,
): string | undefined {
  const plain = (text: string): string => text.trim().replace(/\s+/g, " ").toLowerCase();
  const found = columns.find(([heading]) => plain(heading) === plain(wanted));
  return found && plain(found[1]);
}

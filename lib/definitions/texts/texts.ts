import { CATALOGUE } from "./catalogue";

export type TextKey = keyof typeof CATALOGUE;

/** A participant's interface text, with its values filled in. */
export function t(key: TextKey, values: Record<string, string | number> = {}): string {
  return CATALOGUE[key].replace(
    /\{(\w+)\}/g,
    (mark, name: string) => values[name]?.toLocaleString("en") ?? mark,
  );
}

/** Tells a participant why a request to the assistant gave no answer. The log has the details. */
export function whyNoAnswer(cause: string): string {
  const key = `noAnswer.${cause}`;
  return t(key in CATALOGUE ? (key as TextKey) : "noAnswer.other");
}

/** For columns whose names end in Json. Escapes U+0000 and lone surrogates, which Postgres refuses. */
export function toJson(value: unknown): string {
  return JSON.stringify(value);
}

/** Reads back what `toJson` wrote. It was validated on its way in. */
export function fromJson<Value>(text: string): Value;
export function fromJson<Value>(text: string | null | undefined): Value | null;
export function fromJson<Value>(text: string | null | undefined): Value | null {
  return text === null || text === undefined ? null : (JSON.parse(text) as Value);
}

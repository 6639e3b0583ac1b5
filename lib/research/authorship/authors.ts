export const AUTHORS = ["starter", "typed", "assistant", "pasted", "unknown"] as const;
export type Author = (typeof AUTHORS)[number];

export function markOf(author: Author): string {
  return String.fromCharCode(AUTHORS.indexOf(author));
}

/** Marks past those of AUTHORS each stand for one suggestion, reply or completion. */
export function markOfSource(index: number): string {
  return String.fromCharCode(AUTHORS.length + index);
}

export function authorOf(mark: string): Author {
  return AUTHORS[mark.charCodeAt(0)] ?? "assistant";
}

export interface Span {
  start: number;
  end: number;
  mark: string;
}

export function spansOf(marks: string): Span[] {
  const spans: Span[] = [];
  for (let start = 0, end = 1; start < marks.length; end++) {
    if (marks[end] === marks[start]) continue;
    spans.push({ start, end, mark: marks.charAt(start) });
    start = end;
  }
  return spans;
}

/** The text that carries each mark, joined. */
export function textByMark({ code, marks }: { code: string; marks: string }): Map<string, string> {
  const texts = new Map<string, string>();
  for (const { start, end, mark } of spansOf(marks)) {
    texts.set(mark, (texts.get(mark) ?? "") + code.slice(start, end));
  }
  return texts;
}

/** In code points, as Python's len() counts them. */
export function characters(text: string): number {
  return [...text].length;
}

export function charactersByAuthor(code: { code: string; marks: string }): Record<Author, number> {
  const counts = { starter: 0, typed: 0, assistant: 0, pasted: 0, unknown: 0 };
  for (const [mark, text] of textByMark(code)) counts[authorOf(mark)] += characters(text);
  return counts;
}

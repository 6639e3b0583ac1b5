import type { z } from "zod";

const CLOSE = "</think>";
/** The tags in which models put their reasoning before the answer. */
const BLOCKS = [
  ["<think>", CLOSE],
  ["<thinking>", "</thinking>"],
  ["<thought>", "</thought>"],
  ["[THINK]", "[/THINK]"],
] as const;

/** A reply without the reasoning that some models put first. */
export function answerOf(reply: string): string {
  const end = reasoningEnd(reply);
  return end === undefined ? reply : reply.slice(end).replace(/^\s*\n/, "");
}

/** Some chat templates open the block in the prompt, so that only its end shows in the reply. */
export function hasUnmarkedReasoning(reply: string): boolean {
  return !openedBlock(reply) && unmarkedEnd(reply) !== undefined;
}

function openedBlock(reply: string): (typeof BLOCKS)[number] | undefined {
  const start = reply.trimStart();
  return BLOCKS.find(([open]) => start.startsWith(open));
}

/** Undefined if there is no reasoning. A block that never closes takes the whole reply. */
function reasoningEnd(reply: string): number | undefined {
  const close = openedBlock(reply)?.[1];
  if (!close) return unmarkedEnd(reply);
  return reply.includes(close) ? reply.indexOf(close) + close.length : reply.length;
}

/** An answer may also mention the tag, in code or in a sentence, and must not lose what comes before that. */
function unmarkedEnd(reply: string): number | undefined {
  const at = reply.indexOf(CLOSE);
  if (at === -1) return undefined;
  const before = reply.slice(0, at);
  const line = before.slice(before.lastIndexOf("\n") + 1).replace(/`{3,}/g, "");
  const end = at + CLOSE.length;
  const isOpen = (text: string, marks: RegExp): boolean => (text.match(marks)?.length ?? 0) % 2 === 1;
  if (before.includes("<think>")) return undefined;
  // Reasoning may stop inside a quotation or a fence. A mention is never followed by a blank line.
  if (reply.startsWith("\n\n", end)) return end;
  const isMentioned =
    (isOpen(before, /^[ \t]*`{3,}/gm) && line !== "") ||
    isOpen(line, /`/g) ||
    isOpen(line, /"/g) ||
    /(^|[\s(,=[])[rbf]?'$/.test(line) ||
    (/\w $/.test(line) && /^( [a-z]|[.,;:?)])/.test(reply.slice(end, end + 2)));
  return isMentioned ? undefined : end;
}

export interface AnswerStream {
  add(more: string): void;
  /** Shows what was held back. */
  end(complete: boolean): void;
}

/**
 * Shows the answer in a reply as it arrives. If what was shown turns out to be reasoning, `show` is told to replace
 * it. With `waitForClose`, nothing is shown before the closing tag, unless the reply is complete without one.
 */
export function streamAnswer(
  show: (text: string, replace: boolean) => void,
  { waitForClose = false } = {},
): AnswerStream {
  let received = "";
  let shown = "";
  let isHolding = true;

  function update(answer: string): void {
    const next = answer.trim() === "" ? "" : answer;
    if (!next.startsWith(shown)) show(next, true);
    else if (next !== shown) show(next.slice(shown.length), false);
    shown = next;
  }

  return {
    add(more) {
      received += more;
      // Reading the whole reply again for every word would take quadratic time.
      if (!isHolding && !more.includes("<")) {
        shown += more;
        return show(more, false);
      }
      const decided = withoutUndecidedEnd(received);
      update(waitForClose && reasoningEnd(decided) === undefined ? "" : answerOf(decided));
      isHolding = shown === "" || decided !== received;
    },
    end(complete) {
      if (complete || shown !== "" || !waitForClose) update(answerOf(received));
    },
  };
}

/** Less what may be the start of a tag, or a closing tag with too little after it to tell whether it is a mention. */
function withoutUndecidedEnd(text: string): string {
  const start = text.trimStart();
  if (BLOCKS.some(([open]) => open.startsWith(start))) return "";
  const tail = text.slice(-CLOSE.length - 1);
  const tag = tail.slice(Math.max(0, tail.lastIndexOf("<")));
  return CLOSE.startsWith(tag) || tag.startsWith(CLOSE) ? text.slice(0, -tag.length) : text;
}

/** The JSON in a reply, past any reasoning, preamble or fence. */
export function jsonIn<Value>(reply: string, schema: z.ZodType<Value>): Value | undefined {
  const text = answerOf(reply);
  const spans = [
    text.slice(Math.max(0, text.search(/\{\s*"/)), text.lastIndexOf("}") + 1),
    text.slice(Math.max(0, text.search(/\[\s*\{/)), text.lastIndexOf("]") + 1),
  ];
  for (const span of spans) {
    try {
      return schema.parse(JSON.parse(span));
    } catch {
      // The other span may be the one.
    }
  }
  return undefined;
}

import type { Rehearsed } from "@/lib/participant/models/message";
import type { Question } from "./question";
import { topicWords } from "./words";

/** Answers by counting shared words, from nothing but the prompt. It exercises a run and measures nothing. */
export function rehearse({ name, messages }: Question<unknown>): Rehearsed {
  const prompt = messages
    .flatMap(({ role, content }) => (role === "user" || role === "tool" ? content : []))
    .join("\n\n");
  if (name === "score") {
    const { insight, bug } = JSON.parse(prompt) as { insight: string; bug: string };
    return JSON.stringify({ score: Math.min(1 + sharedWords(insight, bug), 5) });
  }
  const goal = /^Goal: (.*)/m.exec(prompt)?.[1] ?? "";
  if (name === "requests" || name === "calls") {
    const paths = /^Files in the repository:\n((?:.+\n)+)/m.exec(prompt)?.[1]?.trim().split("\n") ?? [];
    const round = messages.filter(({ role }) => role === "assistant").length;
    const path = mostAlikeFirst(paths, goal)[round] ?? "";
    const call = { id: `call_${round}`, name: "read", arguments: JSON.stringify({ path }) };
    if (name === "calls") return { text: "", calls: [call] };
    return JSON.stringify({ requests: [{ tool: "read", path, line: 1 }] });
  }
  const insights = [
    ...prompt.matchAll(/^(.+), lines \d+ to \d+ of \d+:\n([\s\S]*?)(?=\n\n(?:Goal:|Ask for))/gm),
  ].map(([, path, code = ""]) => ({
    title: `Review ${path}`,
    explanation: "This line shares the most words with the goal.",
    evidence: [{ path, quote: mostAlikeFirst(code.split("\n"), goal)[0] }],
  }));
  return JSON.stringify({
    insights: insights.length > 0 ? insights : [{ title: goal, explanation: "The goal, repeated." }],
  });
}

function sharedWords(a: string, b: string): number {
  const words = topicWords(b);
  return [...topicWords(a).keys()].filter((word) => words.has(word)).length;
}

function mostAlikeFirst(texts: string[], goal: string): string[] {
  return texts.toSorted((a, b) => sharedWords(b, goal) - sharedWords(a, goal));
}

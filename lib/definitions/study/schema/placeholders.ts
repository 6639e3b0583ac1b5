import { didYouMean } from "@/lib/base/input/nearest-name";

/** What the model may be told of a participant's work. */
export const CONTEXT_PARTS = [
  "statement",
  "goal",
  "code",
  "files",
  "cursor",
  "recentEdits",
  "stdout",
  "stderr",
  "chat",
  "accepted",
  "deleted",
  "suggestion",
] as const;
export type ContextPart = (typeof CONTEXT_PARTS)[number];

const work = [
  "packages",
  "statement",
  "notes",
  "goal",
  "code",
  "files",
  "recentEdits",
  "stdout",
  "stderr",
] as const;
const handled = [...work, "cursor", "accepted", "deleted"] as const;

/** The placeholders of each prompt. */
export const PLACEHOLDERS = {
  chat: handled,
  guide: ["packages", "notes"],
  suggest: [...handled, "chat", "count"],
  debug: [...handled, "chat"],
  insight: [...handled, "chat", "action"],
  preview: ["packages", "code", "files", "suggestion"],
  autocomplete: [...work, "maxLines"],
  agent: handled,
} as const;
export type PromptName = keyof typeof PLACEHOLDERS;
export type Values = Partial<Record<(typeof PLACEHOLDERS)[PromptName][number], string>>;

/** A backslash before one keeps it as it is written. */
const PLACEHOLDER = /(\\?)(\{\{ *([a-z][\w -]*?) *\}\})/gi;

export function placeholdersIn(prompt: string): string[] {
  return [...prompt.matchAll(PLACEHOLDER)].flatMap(([, escaped, , name]) => (name && !escaped ? [name] : []));
}

export function placeholderProblems(name: PromptName, prompt: string): string[] {
  const known: readonly string[] = PLACEHOLDERS[name];
  return [...new Set(placeholdersIn(prompt))]
    .filter((used) => !known.includes(used))
    .map((used) => `the ${name} prompt has no placeholder {{${used}}}.${didYouMean(used, known)}`);
}

/** In one pass, so that braces in a participant's text are never read as placeholders. */
export function fillPrompt(prompt: string, values: Values): string {
  return prompt.replace(PLACEHOLDER, (_all, escaped: string, written: string, name: keyof Values) =>
    escaped ? written : (values[name] ?? ""),
  );
}

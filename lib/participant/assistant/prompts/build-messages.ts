import type { Assistant } from "@/lib/definitions/study/schema/condition";
import {
  CONTEXT_PARTS,
  type ContextPart,
  fillPrompt,
  type PromptName,
  placeholdersIn,
  type Values,
} from "@/lib/definitions/study/schema/placeholders";
import type { Prompts } from "@/lib/definitions/study/schema/prompts";
import type { Action } from "@/lib/definitions/study/schema/suggestion";
import type { PromptMessage } from "@/lib/participant/models/message";
import { fenced } from "../fences";
import { contextValues, type PromptContext } from "./context";
import { type ProjectContext, projectText } from "./project-context";

export const CURSOR_MARK = "<CURSOR>";

export interface Setup {
  assistant: Assistant;
  /** The study's. */
  prompts: Prompts;
  task: { packages: string[]; notes?: string };
}

const SECTIONS: Record<ContextPart, { heading: string; language?: string }> = {
  statement: { heading: "The programmer's task" },
  goal: { heading: "Their goal, in their own words" },
  code: { heading: "The programmer's code", language: "python" },
  files: { heading: "The rest of their project" },
  cursor: { heading: "Their cursor" },
  recentEdits: { heading: "Their recent edits", language: "diff" },
  stdout: { heading: "What their last run printed", language: "text" },
  stderr: { heading: "Errors from their last run", language: "text" },
  chat: { heading: "The chat so far" },
  accepted: { heading: "Suggestions that they accepted" },
  deleted: { heading: "Suggestions that they deleted" },
  suggestion: { heading: "The suggestion" },
};

const ACTIONS: Record<Action, string> = {
  notify: "Make a short observation, of two sentences at most.",
  question: "Ask one question that they can answer in a sentence. Make the question the title.",
  draft: "Propose one small change, and give the whole file with that change made as the draft.",
};

const MAY_BE_SILENT = "If nothing is worth their attention now, answer only: NOTHING TO ADD";

const BY_FILE = `This project has several files, and the suggestion may belong in any of them. So, whatever is said
above: for each file that changes or is new, write a line "File: " with its path, and under it the whole file in one
fenced block. Leave out the files that stay the same, and change no read-only file.`;

const AS_JSON = `Whatever the layout above, answer as JSON: {"suggestions": [{"type": the kind of help, "title": text,
"code": text or null, "points": [text]}]}. The list is empty if there is nothing to add.`;

const INSIGHT_FORMAT = `Answer as JSON and nothing else: {"insight": {"type": the kind of help, "title": ten words at most,
"explanation": text, "evidence": [{"source": "code" or "traceback" or "message", "quote": text}], "draft": the
whole file, or null if no draft was asked for}}. Copy each quote exactly from the code, from the output of the
run or from the chat. If nothing is worth their attention now, answer {"insight": null}.`;

const PLAN_FIRST = `Do not edit anything yet. Look at what you need, then answer with a short numbered plan. The
programmer will approve it or ask for changes.`;

const INVESTIGATE = `Nobody has asked you anything. Look into the programmer's work with your tools, and find the one point
that would help them most now, and none that they have accepted or deleted. You work on a copy, so they see none of your
steps. If you edit it, your edits are offered to them as a draft, so run them first.`;

const FINDING_FORMAT = `When you have finished, answer as JSON and nothing else: {"insight": {"type": the kind of help,
"title": ten words at most, "explanation": text, "evidence": [{"source": "code" or "traceback" or "message", "quote":
text}]}}. Copy each quote exactly from their code as it was before your edits, from the output of their own run, or from
the chat. If nothing is worth their attention now, answer {"insight": null}.`;

const FINDINGS: Record<Action, string> = { ...ACTIONS, draft: "Make one small change with the edit tool." };

export function turnMessages(
  setup: Setup,
  context: PromptContext,
  { planning }: { planning: boolean },
): PromptMessage[] {
  return chatMessages(setup, context, "agent", planning ? PLAN_FIRST : "");
}

export function investigationMessages(
  setup: Setup,
  action: Action | undefined,
  context: PromptContext,
): PromptMessage[] {
  const { prompt, sections } = render(setup, "agent", contextValues(context));
  return [
    ...message("system", prompt),
    ...message("user", ...sections, INVESTIGATE, action ? FINDINGS[action] : "", FINDING_FORMAT),
  ];
}

export function chatMessages(
  setup: Setup,
  context: PromptContext,
  name: "chat" | "agent" = "chat",
  more = "",
): PromptMessage[] {
  const { prompt, sections } = render(setup, name, { ...contextValues(context), chat: undefined });
  const messages: PromptMessage[] = [];
  for (const { role, text } of context.chat) {
    const last = messages.at(-1);
    // The chat templates of many open models refuse two turns in a row from one side.
    if (last?.role === role) last.content += `\n\n${text}`;
    else messages.push({ role, content: text });
  }
  // They also want the first turn to be the user's, and an accepted suggestion may come before it.
  if (messages[0]?.role === "assistant")
    messages.unshift({ role: "user", content: "Do you have a suggestion?" });
  return [...message("system", prompt, ...sections, more), ...messages];
}

export function batchMessages(
  setup: Setup,
  purpose: "suggest" | "debug",
  context: PromptContext,
): PromptMessage[] {
  const { suggestions, model } = setup.assistant;
  const count = `${suggestions?.variableCount ? "up to " : ""}${suggestions?.count}`;
  const { prompt, sections } = render(setup, purpose, { ...contextValues(context), count });
  const format = model.structuredOutput ? AS_JSON : suggestions?.variableCount ? MAY_BE_SILENT : "";
  return [...guide(setup), ...message("user", ...sections, prompt, format)];
}

export function insightMessages(setup: Setup, action: Action, context: PromptContext): PromptMessage[] {
  const { prompt, sections, placed } = render(setup, "insight", {
    ...contextValues(context),
    action: ACTIONS[action],
  });
  const asked = placed.includes("action") ? "" : ACTIONS[action];
  return [...guide(setup), ...message("user", ...sections, prompt, asked, INSIGHT_FORMAT)];
}

export function previewMessages(
  setup: Setup,
  code: string,
  suggestion: string,
  project?: ProjectContext,
): PromptMessage[] {
  const files = project && projectText(project);
  const { prompt, sections } = render(setup, "preview", { code, files, suggestion });
  return message("user", ...sections, prompt, project ? BY_FILE : "");
}

export function completionMessages(setup: Setup, context: PromptContext): PromptMessage[] {
  const { code = "", cursor = { offset: code.length } } = context;
  const { prompt, sections } = render(setup, "autocomplete", {
    ...contextValues(context),
    code: code.slice(0, cursor.offset) + CURSOR_MARK + code.slice(cursor.offset),
    cursor: undefined,
    maxLines: String(setup.assistant.autocomplete?.maxLines),
  });
  return message("user", ...sections, prompt);
}

function guide(setup: Setup): PromptMessage[] {
  return setup.assistant.suggestions?.guidingPrompt
    ? message("system", render(setup, "guide", {}).prompt)
    : [];
}

/** A part that the prompt does not place becomes a section, so a prompt needs no placeholder to be complete. */
function render(
  { assistant, prompts, task }: Setup,
  name: PromptName,
  values: Values,
): { prompt: string; sections: string[]; placed: string[] } {
  const written = assistant.prompts[name] ?? prompts[name];
  const placed = placeholdersIn(written);
  const sections = CONTEXT_PARTS.flatMap((part) => {
    const value = values[part];
    const { heading, language } = SECTIONS[part];
    // That the file is empty is worth knowing.
    if (placed.includes(part) || value === undefined || (value === "" && part !== "code")) return [];
    return [`## ${heading}\n${language ? fenced(value, language) : value}`];
  });
  const packages = new Intl.ListFormat("en-GB").format(
    new Set(["the standard library", "numpy", ...task.packages]),
  );
  return { prompt: fillPrompt(written.trim(), { ...values, packages, notes: task.notes }), sections, placed };
}

function message(role: PromptMessage["role"], ...parts: string[]): PromptMessage[] {
  const content = parts.filter(Boolean).join("\n\n");
  return content ? [{ role, content }] : [];
}

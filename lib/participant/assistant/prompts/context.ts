import { structuredPatch } from "diff";
import { raised, textOn } from "@/lib/base/python/run-result";
import { type Code, textOf } from "@/lib/definitions/files/files";
import type { AssistantSettings } from "@/lib/definitions/study/schema/condition";
import type { Values } from "@/lib/definitions/study/schema/placeholders";
import type { Purpose } from "@/lib/participant/models/outcome";
import type { ChatMessage, Situation } from "../requests";
import { type ProjectContext, type ProjectTaskFiles, projectContext, projectText } from "./project-context";

const MAX_CHAT_CHARACTERS = 60_000;
const MAX_OUTPUT_CHARACTERS = 4000;
const MAX_HANDLED = 30;
/** A diff costs its length times its edits, and a rewrite this large tells the model nothing new. */
const MAX_EDITED_LINES = 200;

/** What one call may know: the situation, less whatever the condition does not allow. */
export interface PromptContext extends Omit<Situation, "code" | "path" | "files" | "earlierCode"> {
  code?: string;
  project?: ProjectContext;
  recentEdits?: string;
  statement?: string;
}

/** The one place that decides what of a participant's work reaches a model. */
export function allowedContext(
  purpose: Purpose,
  settings: AssistantSettings,
  situation: Situation,
  statement: string,
  projectFiles?: ProjectTaskFiles,
): PromptContext {
  const { code, cursor, run, earlierCode, goal, chat, accepted, deleted } = situation;
  const { context } = settings;
  // Edits and tracebacks quote the code, so they go only where it does.
  const seesCode = purpose !== "chat" || settings.chat.seesCode;
  const needsRun = purpose === "debug" || (purpose === "insight" && run !== undefined && raised(run));
  const converses = purpose !== "autocomplete";
  const about = `${chat.at(-1)?.text ?? ""} ${(context.output || needsRun) && run?.error?.path}`;
  const project =
    seesCode && projectContext(projectFiles, { ...situation, about }, context.projectCharacters);
  const recent = seesCode && context.recentEdits && earlierCode !== undefined;
  return {
    ...(seesCode && { code, cursor }),
    ...(project && { project }),
    ...(recent && { recentEdits: recentEdits(earlierCode, situation) }),
    ...(seesCode && (context.output || needsRun) && { run }),
    ...(context.statement && { statement }),
    ...(context.goal && { goal }),
    chat: converses ? newestMessages(chat) : [],
    accepted: converses && settings.suggestions ? accepted.slice(-MAX_HANDLED) : [],
    deleted: converses && settings.suggestions ? deleted.slice(-MAX_HANDLED) : [],
  };
}

/** Each part as the text that stands for its placeholder. */
export function contextValues(context: PromptContext): Values {
  const { code, project, run, chat } = context;
  const list = (cards: PromptContext["accepted"]): string =>
    cards.map((card) => `- ${card.type}: ${card.title}`).join("\n");
  const overran = run?.outcome === "time_limit" ? "\nThe run was stopped at its time limit." : "";
  return {
    statement: context.statement,
    goal: context.goal,
    code,
    files: project && projectText(project),
    cursor: cursorText(context),
    recentEdits: context.recentEdits,
    stdout: run && ending(textOn("stdout", run.output)),
    stderr: run && ending(textOn("stderr", run.output) + overran),
    chat: chat
      .map(({ role, text }) => `${role === "user" ? "Programmer" : "Assistant"}: ${text}`)
      .join("\n\n"),
    accepted: list(context.accepted),
    deleted: list(context.deleted),
  };
}

/** Counts from 1. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

function cursorText({ code, cursor }: PromptContext): string | undefined {
  if (code === undefined || !cursor) return undefined;
  const line = lineAt(code, cursor.offset);
  const column = (code.slice(0, cursor.offset).split("\n").at(-1)?.length ?? 0) + 1;
  const selected = code.slice(cursor.offset, cursor.offset + cursor.length);
  return `Line ${line}, column ${column}${selected && `, with this selected:\n${selected}`}`;
}

function recentEdits(earlier: Code, { code, files = {} }: Situation): string {
  if (typeof earlier === "string") return changes(earlier, code);
  return Object.entries(earlier)
    .map(([path, before]) => `--- ${path}\n${changes(before, textOf(files, path))}`)
    .join("\n");
}

function changes(before: string, after: string): string {
  const patch = structuredPatch("", "", before, after, "", "", {
    context: 1,
    maxEditLength: MAX_EDITED_LINES,
  });
  if (!patch) return "Much of the file was rewritten.";
  return patch.hunks.flatMap(({ newStart, lines }) => [`@@ line ${newStart}`, ...lines]).join("\n");
}

function ending(output: string): string {
  const text = output.trim();
  if (text.length <= MAX_OUTPUT_CHARACTERS) return text;
  return `[earlier output left out]\n${text.slice(-MAX_OUTPUT_CHARACTERS)}`;
}

function newestMessages(chat: ChatMessage[]): ChatMessage[] {
  let characters = 0;
  const lastLeftOut = chat.findLastIndex(({ text }) => {
    characters += text.length;
    return characters > MAX_CHAT_CHARACTERS;
  });
  return chat.slice(lastLeftOut + 1).filter(({ text }) => text.trim() !== "");
}

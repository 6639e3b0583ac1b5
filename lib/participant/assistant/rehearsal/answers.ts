// The rehearsal model. It is given only what a real model would be, and answers in the same formats.

import type { Action } from "@/lib/definitions/study/schema/suggestion";
import { fenced, indentOf, longestBlock, pythonBlocks, splitFences } from "../fences";
import { lineAt, type PromptContext } from "../prompts/context";
import { filesShown, type ProjectContext } from "../prompts/project-context";
import { likeliestFile } from "../replies/parse-project-preview";
import { plainTitle } from "../replies/parse-suggestions";
import { codeIdeas, explanation } from "./code-ideas";
import { errorIdeas } from "./error-ideas";
import type { Idea } from "./idea";
import { merge } from "./merge";
import { functionAt, outline } from "./outline";
import { topicIdea } from "./topics";

export function rehearseBatch(
  context: PromptContext,
  options: { count: number; debugging: boolean; structured: boolean },
): string {
  const all = ideasFor(context);
  const fixes = errorIdeas(outline(context.code ?? ""), runInOpenFile(context));
  const fresh = unhandled(all, context);
  const ideas = (options.debugging && fixes.length > 0 ? fixes : fresh.length > 0 ? fresh : all).slice(
    0,
    options.count,
  );
  if (options.structured)
    return JSON.stringify({ suggestions: ideas.map(({ line: _line, ...idea }) => idea) });
  return ideas
    .map((idea, index) => `${index + 1}. **${idea.type}:** ${idea.title}\n${bodyOf(idea)}`)
    .join("\n\n");
}

export function rehearseInsight(context: PromptContext, action: Action): string {
  const { code = "", run } = context;
  const idea = unhandled(ideasFor(context), context).find(
    ({ line, code: change }) => line !== undefined && (action !== "draft" || change),
  );
  if (!idea) return JSON.stringify({ insight: null });
  const evidence = [{ source: "code", quote: code.split("\n")[idea.line ?? 0] }];
  if (idea.type === "Fix error" && run?.error) evidence.push({ source: "traceback", quote: run.error.type });
  const name = functionAt(outline(code), idea.line ?? 0)?.name;
  const question = `What should ${name ? `\`${name}\` give back` : `line ${(idea.line ?? 0) + 1} do`}?`;
  const title = action === "question" ? question : idea.title;
  const draft = action === "draft" ? merge(code, idea.code ?? "") : null;
  return JSON.stringify({
    insight: { type: idea.type, title, explanation: idea.points.join(" "), evidence, draft },
  });
}

export function rehearsePreview(code: string, suggestion: string, project?: ProjectContext): string {
  const block = longestBlock(pythonBlocks(splitFences(suggestion)));
  if (!block) return "NOTHING TO MERGE";
  if (!project) return fenced(merge(code, block.code));
  const shown = filesShown(code, project);
  const path = likeliestFile(block.code, shown, project);
  return path ? `File: ${path}\n${fenced(merge(shown[path] ?? "", block.code))}` : "NOTHING TO MERGE";
}

export function rehearseChat(context: PromptContext): string {
  const question = context.chat.at(-1)?.text ?? "";
  // With no sight of the editor, it can still read code that was pasted into the message.
  const pasted =
    pythonBlocks(splitFences(question))[0]?.code ?? (/^(def|class) /m.test(question) ? question : undefined);
  const code = pasted ?? context.code;
  const source = outline(code ?? "");
  const words = new Set(question.match(/\w+/g));
  const named = source.definitions.find(({ kind, name }) => kind === "def" && words.has(name));
  const ideas = code === undefined ? [] : ideasFor({ ...context, code });
  const about = ideas.find(({ line }) => named && line !== undefined && functionAt(source, line) === named);
  const explained = named && /\b(what|explain)\b/i.test(question) && explanation(source, named);
  const idea = explained || about || topicIdea(question) || ideas[0];
  if (idea) return `**${idea.title}**\n\n${bodyOf(idea)}`;
  return "I am the rehearsal model, and I answer by a few rules. Paste some code, or ask about sorting, counting, classes, dates, tests or numpy arrays.";
}

export function rehearseCompletion({ code = "", cursor }: PromptContext): string {
  const offset = cursor?.offset ?? code.length;
  const before = code.slice(0, offset).split("\n");
  const line = before.at(-1) ?? "";
  if (code.slice(offset).split("\n", 1)[0]?.trim()) return fenced("");
  const source = outline(code);
  const within = functionAt(
    source,
    before.findLastIndex((text) => text.trim() !== ""),
  );
  const margin = " ".repeat(indentOf(line));
  if (within?.name === "__init__" && line.trim() === "") {
    const unset = within.parameters.filter(
      (name) => !source.lines.slice(within.start, within.end).join().includes(`self.${name}`),
    );
    return fenced(unset.map((name) => `self.${name} = ${name}`).join(`\n${margin}`));
  }
  if (line.trim() === "for" && within?.parameters[0]) return fenced(` item in ${within.parameters[0]}:`);
  const typed = line.trimStart();
  const similar =
    typed.length < 3
      ? undefined
      : source.lines.map((text) => text.trim()).find((text) => text.startsWith(typed) && text !== typed);
  if (similar) return fenced(similar.slice(typed.length));
  const stem = /[a-z_]\w+$/i.exec(line.slice(-100))?.[0];
  const words = [...(code.match(/\w+/g) ?? []), "return", "import", "print", "range", "enumerate"];
  const word = stem && words.find((other) => other.startsWith(stem) && other !== stem);
  return fenced(stem && word ? word.slice(stem.length) : "");
}

/** An error's line means nothing in another file than its own. */
function runInOpenFile({ run, project }: PromptContext): PromptContext["run"] {
  return run?.error?.path === project?.open ? run : undefined;
}

function ideasFor(context: PromptContext): Idea[] {
  const { code = "", cursor } = context;
  const source = outline(code);
  return [
    ...errorIdeas(source, runInOpenFile(context)),
    ...codeIdeas(source, lineAt(code, cursor?.offset ?? 0) - 1),
  ];
}

function unhandled(ideas: Idea[], { accepted, deleted }: PromptContext): Idea[] {
  const handled = new Set([...accepted, ...deleted].map(({ title }) => title));
  return ideas.filter(({ title }) => !handled.has(plainTitle(title)));
}

function bodyOf({ code, points }: Idea): string {
  return [...(code ? [fenced(code)] : []), ...points.map((point) => `- ${point}`)].join("\n");
}

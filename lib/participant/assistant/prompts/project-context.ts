import { fileName, type Tree, textFiles } from "@/lib/base/shared/file-tree";
import { type Code, type Files, filesOf } from "@/lib/definitions/files/files";
import { fenced } from "../fences";

/** What a model is told of a project, besides the text of the open file. */
export interface ProjectContext {
  open: string;
  /** The other files that fit the budget, the most relevant first. */
  shown: Files;
  leftOut: string[];
  /** The paths that a participant can change. */
  editable: string[];
  readOnly: string[];
}

/** The part of a task that this needs. */
export interface ProjectTaskFiles {
  starter: Code;
  readOnly: Tree;
}

interface Work {
  path?: string;
  files?: Files;
  code: string;
  /** Text whose mention of a file or a function makes that file come first. */
  about?: string;
}

/**
 * Fills the budget with whole files: those that are being talked about, those that the open file imports, those that
 * the participant has changed, the other Python files, and then the rest. Undefined for a one-file task.
 */
export function projectContext(
  task: ProjectTaskFiles | undefined,
  work: Work,
  budget: number,
): ProjectContext | undefined {
  const { path: open, files, code, about = "" } = work;
  if (!task || !files || open === undefined) return undefined;
  const all = { ...files, ...textFiles(task.readOnly) };
  const starter = filesOf(task.starter);
  const imported = new Set(
    code
      .match(/^\s*(?:from|import)\b.*/gm)
      ?.join(" ")
      .match(/\w+/g),
  );
  const talkedOf = new Set(about.match(/\w+/g));
  const rank = (path: string, text: string): number => {
    const defined = text.match(/(?<=^(?:def|class) )\w+/gm) ?? [];
    const reasons = [
      about.includes(fileName(path)) || defined.some((name) => talkedOf.has(name)),
      path.endsWith(".py") && imported.has(fileName(path).slice(0, -3)),
      files[path] !== undefined && text !== starter[path],
      path.endsWith(".py"),
      true,
    ];
    return reasons.indexOf(true);
  };
  const others = Object.entries(all)
    .filter(([path]) => path !== open)
    .map(([path, text]) => ({ path, text, rank: rank(path, text) }))
    .sort((a, b) => a.rank - b.rank || (a.path < b.path ? -1 : 1));

  const shown: Record<string, string> = {};
  let left = budget;
  for (const { path, text } of others) {
    if (text.length > left || left === 0) continue;
    shown[path] = text;
    left -= text.length;
  }
  const readOnly = Object.keys(task.readOnly);
  const editable = Object.keys(files).filter((path) => !readOnly.includes(path));
  const leftOut = [...editable, ...readOnly]
    .filter((path) => path !== open && shown[path] === undefined)
    .sort();
  return { open, shown, leftOut, editable, readOnly };
}

/** The text that stands for {{files}}. */
export function projectText({ open, shown, leftOut, readOnly }: ProjectContext): string {
  const name = (path: string): string => (readOnly.includes(path) ? `${path} (read-only)` : path);
  return [
    `The code in their editor is the file ${name(open)}.`,
    ...Object.entries(shown).map(
      ([path, text]) => `File: ${name(path)}\n${fenced(text, path.endsWith(".py") ? "python" : "text")}`,
    ),
    ...(leftOut.length > 0 ? [`Not shown: ${leftOut.map(name).join(", ")}`] : []),
  ].join("\n\n");
}

/** Each file that the model was shown in full, the open one first. */
export function filesShown(code: string, { open, shown }: ProjectContext): Files {
  return { [open]: code, ...shown };
}

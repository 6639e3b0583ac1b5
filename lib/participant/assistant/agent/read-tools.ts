import type { ToolResult, Tools } from "./tool-loop";
import { readablePaths, type Tree, textAt, treePath } from "./tree";

const MAX_LINE = 200;
const MATCHES_PER_FILE = 5;

export type ToolRequest =
  | { tool: "read"; path: string; line: number }
  | { tool: "search"; text: string }
  | { tool: "list"; path: string };

export interface View {
  /** About the most characters in an answer. */
  limit: number;
  /** These files are listed and searched first. */
  isSourceFile(path: string): boolean;
}

/** A request that cannot be met is answered with the reason. */
export function readWith(tree: Tree, request: ToolRequest, view: View): string {
  const { limit } = view;
  if (request.tool === "search") return search(tree, request.text, view);
  const path = treePath(request.path);
  if (path === null)
    return `${clip(request.path)} is outside the repository. Give a path from its top folder.`;
  return tree.has(path)
    ? read(tree, path, request.tool === "read" ? request.line : 1, limit)
    : list(tree, path, view);
}

/** The tools that only read, on the files as they are at each call. */
export function readingTools(
  files: () => Tree,
  view: View,
): Required<Pick<Tools, "list" | "search" | "read">> {
  function answer(request: ToolRequest): ToolResult {
    const tree = files();
    const result = readWith(tree, request, view);
    if (request.tool === "search") return { outcome: "ok", result };
    const path = treePath(request.path);
    if (path !== null && tree.has(path))
      return { outcome: "ok", result, path, line: request.tool === "read" ? Math.max(request.line, 1) : 1 };
    return { outcome: path !== null && pathsIn(tree, path).length > 0 ? "ok" : "invalid", result };
  }
  return {
    list: ({ path }) => answer({ tool: "list", path: path ?? "" }),
    search: ({ text }) => answer({ tool: "search", text }),
    read: ({ path, line }) => answer({ tool: "read", path, line: line ?? 1 }),
  };
}

function pathsIn(tree: Tree, folder: string): string[] {
  return [...tree.keys()].filter((path) => folder === "" || path.startsWith(`${folder}/`));
}

function list(tree: Tree, folder: string, { limit, isSourceFile }: View): string {
  const prefix = folder && `${folder}/`;
  const paths = sourceFirst(pathsIn(tree, folder), isSourceFile);
  if (paths.length === 0) return `There is no file or folder ${clip(folder)}.`;

  // The deepest view that fits: folders below that depth are named but not opened.
  const view = (depth: number): string[] => [
    ...new Set(
      paths.map((path) => {
        const parts = path.slice(prefix.length).split("/");
        const shown = isSourceFile(path) ? depth : 1;
        return prefix + parts.slice(0, shown).join("/") + (parts.length > shown ? "/" : "");
      }),
    ),
  ];
  const entries = [6, 4, 3, 2].map(view).find((lines) => lines.join("\n").length <= limit) ?? view(1);
  const shown = fit(entries, limit);
  const more = entries.length - shown.length;
  return [`Files in ${folder || "the repository"}:`, ...shown, ...(more > 0 ? [`(${more} more)`] : [])].join(
    "\n",
  );
}

function read(tree: Tree, path: string, line: number, limit: number): string {
  const file = tree.get(path);
  if (file && "unreadable" in file) return `${path} is ${file.unreadable}, and cannot be read.`;
  const lines = (file?.text ?? "").replace(/\n$/, "").split("\n");
  const first = Math.max(line, 1);
  if (first > lines.length) return `${path} has only ${lines.length} lines.`;
  const shown = fit(lines.slice(first - 1).map(clip), limit);
  return [`${path}, lines ${first} to ${first + shown.length - 1} of ${lines.length}:`, ...shown].join("\n");
}

function search(tree: Tree, text: string, { limit, isSourceFile }: View): string {
  const wanted = text.trim().toLowerCase();
  if (wanted === "") return "Give some text to search for.";
  const matches: string[] = [];
  let total = 0;
  for (const path of sourceFirst(readablePaths(tree), isSourceFile)) {
    const content = textAt(tree, path) ?? "";
    if (!content.toLowerCase().includes(wanted)) continue;
    const found = content
      .split("\n")
      .flatMap((line, index) =>
        line.toLowerCase().includes(wanted) ? `${path}:${index + 1}: ${clip(line.trim())}` : [],
      );
    total += found.length;
    matches.push(...found.slice(0, MATCHES_PER_FILE));
  }
  if (total === 0) return `No line contains "${clip(text)}".`;
  const shown = fit(matches, limit);
  return [`${shown.length} of ${total} lines that contain "${clip(text)}":`, ...shown].join("\n");
}

function sourceFirst(paths: string[], isSourceFile: View["isSourceFile"]): string[] {
  return [...paths.filter(isSourceFile), ...paths.filter((path) => !isSourceFile(path))];
}

function fit(lines: string[], limit: number): string[] {
  let used = 0;
  const end = lines.findIndex((line) => {
    used += line.length + 1;
    return used > limit + 1;
  });
  return end === -1 ? lines : lines.slice(0, Math.max(end, 1));
}

function clip(line: string): string {
  return line.length > MAX_LINE ? `${line.slice(0, MAX_LINE).toWellFormed()}…` : line;
}

/** The files that an agent can read. It is all that the tools are given, so they can reach nothing else. */
export type Tree = Map<string, { text: string } | { unreadable: string }>;

/** A path from the top of the tree, or null if it leads outside. */
export function treePath(path: string): string | null {
  const written = path.trim().replaceAll("\\", "/");
  if (written !== "/" && /^(\/|~|[a-z]:\/)/i.test(written)) return null;
  const parts: string[] = [];
  for (const part of written.split("/")) {
    if (part === "..") {
      if (parts.pop() === undefined) return null;
    } else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

export function textAt(tree: Tree, path: string): string | undefined {
  const file = tree.get(path);
  return file && "text" in file ? file.text : undefined;
}

export function readablePaths(tree: Tree): string[] {
  return [...tree.keys()].filter((path) => textAt(tree, path) !== undefined);
}

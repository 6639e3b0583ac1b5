import { withLineFeeds } from "@/lib/base/input/text";
import { AppError } from "@/lib/base/shared/errors";
import type { Tree } from "@/lib/participant/assistant/agent/tree";
import { git, gitBytes } from "./git";

const MAX_FILE_BYTES = 1_000_000;
const MAX_TREE_BYTES = 500_000_000;
const NOT_FILES: Record<string, string> = { "120000": "a symbolic link", "160000": "a submodule" };

/** Reads a commit's files from git's object store. Nothing is checked out, so no filter, hook or link acts. */
export async function readTree(repository: string, commit: string): Promise<Tree> {
  const tree: Tree = new Map();
  const blobs: { path: string; id: string; size: number }[] = [];
  for (const entry of (await git(repository, ["ls-tree", "-r", "-z", "--long", commit])).split("\0")) {
    const tab = entry.indexOf("\t");
    if (tab === -1) continue;
    const path = entry.slice(tab + 1);
    const [mode = "", , id = "", size] = entry.slice(0, tab).split(/ +/);
    const unreadable = NOT_FILES[mode] ?? (Number(size) > MAX_FILE_BYTES ? "larger than 1 MB" : undefined);
    tree.set(path, unreadable ? { unreadable } : { text: "" });
    if (!unreadable) blobs.push({ path, id, size: Number(size) });
  }
  const total = blobs.reduce((sum, blob) => sum + blob.size, 0);
  if (Number.isNaN(total)) {
    throw new AppError("invalid", `${repository} lacks files of ${commit}. Clone it again without --filter.`);
  }
  if (total > MAX_TREE_BYTES) {
    throw new AppError(
      "too_large",
      `The files of ${commit} have ${total} bytes, and the limit is ${MAX_TREE_BYTES}.`,
    );
  }

  const ids = blobs.map(({ id }) => `${id}\n`).join("");
  const bytes = (await gitBytes(repository, ["cat-file", "--batch"], ids)) ?? Buffer.alloc(0);
  let offset = 0;
  for (const { path, size } of blobs) {
    const start = bytes.indexOf("\n", offset) + 1;
    const content = bytes.subarray(start, start + size);
    tree.set(
      path,
      content.includes(0) ? { unreadable: "a binary file" } : { text: withLineFeeds(content.toString()) },
    );
    offset = start + size + 1;
  }
  return tree;
}

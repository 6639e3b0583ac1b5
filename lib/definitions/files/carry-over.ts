import { isTestFile } from "@/lib/base/python/project";
import { clashingPath, filterTree } from "@/lib/base/shared/file-tree";
import { type Code, filesOf, MAIN_FILE } from "./files";

/** A task's starter with the participant's files from an earlier task in place of its own. What they deleted stays so. */
export function carryOver(
  earlier: { began: Code; final: Code },
  next: { starter: Code; readOnly: string[] },
): Code {
  const began = filesOf(earlier.began);
  const own = filterTree(filesOf(earlier.final), (path) => !clashingPath(path, next.readOnly));
  if (typeof next.starter === "string") return own[MAIN_FILE] ?? next.starter;
  const added = filterTree(
    next.starter,
    (path) => began[path] === undefined && !clashingPath(path, Object.keys(own)),
  );
  const newerTests = filterTree(
    next.starter,
    (path) => isTestFile(path) && path in own && own[path] === began[path],
  );
  const files = { ...added, ...own, ...newerTests };
  return Object.keys(files).length > 0 ? files : next.starter;
}

import { clashingPath, fileName, isSafePath } from "@/lib/base/shared/file-tree";
import type { Files } from "@/lib/definitions/files/files";
import { type CodePiece, splitFences } from "../fences";
import { repairReply } from "../markdown";
import { filesShown, type ProjectContext } from "../prompts/project-context";
import type { PreviewResponse } from "../requests";
import { parsePreview, wholeFile } from "./parse-preview";
import { answerOf } from "./reasoning";

/** A line that is only a path, with or without "File:", emphasis, a heading's marks or a remark in brackets. */
const LABEL =
  /^[\s#>*`-]*(?:\d+\. )?[*`]*(?:(?:new |updated )?file ?: ?)?[\s*`]*(?:\.\/)?([\p{L}\p{N}_][\p{L}\p{N}_./-]*\.\w+)[\s*`:]*(?:\(.*\))?[\s*`:]*$/iu;

/** Reads the files of a reply. It is refused whole if any of them could not be applied safely. */
export function parseProjectPreview(
  reply: string,
  code: string,
  project: ProjectContext,
): PreviewResponse<Files> {
  const shown = filesShown(code, project);
  const known = [...project.editable, ...project.readOnly];
  const blocks = labelledBlocks(reply);
  if (blocks.length === 0) {
    const path = likeliestFile(answerOf(reply), shown, project);
    const parsed =
      path === undefined ? ({ outcome: "unparsed" } as const) : parsePreview(reply, shown[path] ?? "");
    return parsed.outcome === "ok" ? { outcome: "ok", code: { [path ?? ""]: parsed.code } } : parsed;
  }
  const changed: Record<string, string> = {};
  for (const { label, block } of blocks) {
    if (!block.closed) return { outcome: "cut" };
    const named = known.filter((path) => fileName(path) === label);
    const path = known.includes(label) || named.length !== 1 ? label : (named[0] ?? label);
    const isNew = isSafePath(path) && !clashingPath(path, [...known, ...Object.keys(changed)]);
    if (isNew) {
      changed[path] = block.code && `${block.code}\n`;
      continue;
    }
    // A file that the model was not shown would lose whatever it holds.
    const original = shown[path];
    const parsed = original === undefined ? undefined : wholeFile(block.code, original);
    if (parsed?.outcome === "nothing_to_merge") continue;
    if (parsed?.outcome !== "ok" || !project.editable.includes(path)) return { outcome: "unparsed" };
    changed[path] = original ? parsed.code : `${parsed.code}\n`;
  }
  return Object.keys(changed).length > 0 ? { outcome: "ok", code: changed } : { outcome: "nothing_to_merge" };
}

function labelledBlocks(reply: string): { label: string; block: CodePiece }[] {
  let label: string | undefined;
  return splitFences(repairReply(answerOf(reply))).flatMap((piece) => {
    const before = label;
    if (piece.kind === "line" && piece.text.trim() === "") return [];
    label = piece.kind === "line" && piece.text.length < 300 ? LABEL.exec(piece.text)?.[1] : undefined;
    return piece.kind === "code" && before ? { label: before, block: piece } : [];
  });
}

/** Of the editable files that the model was shown, the one with the most lines in a text. The open file wins a tie. */
export function likeliestFile(text: string, shown: Files, { editable }: ProjectContext): string | undefined {
  const lines = new Set(text.split("\n").map((line) => line.trim()));
  const shared = (path: string): number =>
    new Set(shown[path]?.split("\n").filter((line) => line.trim() !== "" && lines.has(line.trim()))).size;
  const candidates = Object.keys(shown).filter((path) => editable.includes(path));
  return candidates.map((path) => ({ path, count: shared(path) })).sort((a, b) => b.count - a.count)[0]?.path;
}

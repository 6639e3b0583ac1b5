import { type Content, sameContent } from "@/lib/base/shared/file-tree";
import { isFetchedWheel } from "@/lib/definitions/tasks/parse-project";
import type { TaskFiles } from "@/lib/definitions/tasks/task";
import { mergeText, type Side } from "./merge-text";

/** What a version holds, and what the console edits. */
export interface StudyFiles {
  yaml: string;
  tasks: Record<string, TaskFiles>;
}

export interface FileChange {
  file: string;
  /** Undefined for a file that was added or removed. */
  before?: Content;
  after?: Content;
}

const STUDY_FILE = "study.yaml";

/** Each file under the path that it has in a download, where `interject push` finds it. */
export function byName({ yaml, tasks }: StudyFiles): Map<string, Content> {
  const taskFiles = Object.entries(tasks).flatMap(([id, files]) =>
    Object.entries(files).map(([name, content]) => [`tasks/${id}/${name}`, content] as const),
  );
  return new Map<string, Content>([[STUDY_FILE, yaml], ...taskFiles]);
}

/** Every file that differs between two saved versions. */
export function versionChanges(before: StudyFiles | undefined, after: StudyFiles): FileChange[] {
  const [old, current] = [before ? byName(before) : new Map<string, Content>(), byName(after)];
  return [...new Set([...old.keys(), ...current.keys()])]
    .map((file) => ({ file, before: old.get(file), after: current.get(file) }))
    .filter((change) => !sameContent(change.before, change.after));
}

/** What an edit changes. Saving adds and removes fetched wheels to match task.yaml, so lacking one is no change. */
export function changesBetween(before: StudyFiles | undefined, after: StudyFiles): FileChange[] {
  return versionChanges(before, after).filter(
    (change) => (change.before && change.after) || !isFetchedWheel(change.file.split("/").slice(2).join("/")),
  );
}

/** Whether two states of a task would be saved alike. */
export function sameTask(a: TaskFiles = {}, b: TaskFiles = {}): boolean {
  const study = (task: TaskFiles): StudyFiles => ({ yaml: "", tasks: { task } });
  return a === b || changesBetween(study(a), study(b)).length === 0;
}

/** Carries unsaved work over to a version that someone else saved meanwhile, and names the files that clash. */
export function mergeDrafts(
  { base, mine, theirs }: Record<"base" | Side, StudyFiles>,
  prefer: Side,
): { files: StudyFiles; clashes: string[] } {
  const clashes: string[] = [];
  const mergeLines = (file: string, texts: Record<"base" | Side, string>): string => {
    const merged = mergeText(texts, prefer);
    if (merged.clashes) clashes.push(file);
    return merged.text;
  };
  /** Undefined stands for a file that does not exist. */
  function mergeFile(file: string, sides: Partial<Record<"base" | Side, Content>>): Content | undefined {
    const { base: old = "", mine: ours, theirs: other } = sides;
    if (sameContent(ours, other) || sameContent(other, sides.base)) return ours;
    if (sameContent(ours, sides.base)) return other;
    if (typeof old === "string" && typeof ours === "string" && typeof other === "string")
      return mergeLines(file, { base: old, mine: ours, theirs: other });
    clashes.push(file);
    return sides[prefer];
  }

  const yaml = mergeLines(STUDY_FILE, { base: base.yaml, mine: mine.yaml, theirs: theirs.yaml });
  const tasks: StudyFiles["tasks"] = {};
  for (const id of Object.keys({ ...mine.tasks, ...theirs.tasks })) {
    const [old, ours, other] = [base.tasks[id], mine.tasks[id], theirs.tasks[id]];
    const kept = ours ?? other;
    if (!kept) continue;
    if (ours && other) {
      const files: Record<string, Content> = {};
      for (const name of Object.keys({ ...ours, ...other })) {
        const content = mergeFile(`tasks/${id}/${name}`, {
          base: old?.[name],
          mine: ours[name],
          theirs: other[name],
        });
        if (content !== undefined) files[name] = content;
      }
      tasks[id] = files;
    } else if (!old) tasks[id] = kept;
    else if (!sameTask(kept, old)) {
      clashes.push(`tasks/${id}`);
      if (prefer === (ours ? "mine" : "theirs")) tasks[id] = kept;
    }
  }
  return { files: { yaml, tasks }, clashes };
}

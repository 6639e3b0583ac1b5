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
  before?: string;
  after?: string;
}

const STUDY_FILE = "study.yaml";

/** Each file under the path that it has in a download, where `interject push` finds it. */
export function byName({ yaml, tasks }: StudyFiles): Map<string, string> {
  const taskFiles = Object.entries(tasks).flatMap(([id, files]) =>
    Object.entries(files).map(([name, text]) => [`tasks/${id}/${name}`, text] as const),
  );
  return new Map([[STUDY_FILE, yaml], ...taskFiles]);
}

export function changesBetween(before: StudyFiles | undefined, after: StudyFiles): FileChange[] {
  const [old, current] = [before ? byName(before) : new Map<string, string>(), byName(after)];
  return [...new Set([...old.keys(), ...current.keys()])]
    .map((file) => ({ file, before: old.get(file), after: current.get(file) }))
    .filter((change) => change.before !== change.after);
}

/** Carries unsaved work over to a version that someone else saved meanwhile, and names the files that clash. */
export function mergeDrafts(
  { base, mine, theirs }: Record<"base" | Side, StudyFiles>,
  prefer: Side,
): { files: StudyFiles; clashes: string[] } {
  const clashes: string[] = [];
  const merge = (file: string, texts: Record<"base" | Side, string>): string => {
    const merged = mergeText(texts, prefer);
    if (merged.clashes) clashes.push(file);
    return merged.text;
  };
  const yaml = merge(STUDY_FILE, { base: base.yaml, mine: mine.yaml, theirs: theirs.yaml });
  const tasks: StudyFiles["tasks"] = {};
  for (const id of new Set([...Object.keys(mine.tasks), ...Object.keys(theirs.tasks)])) {
    const [old, ours, other] = [base.tasks[id], mine.tasks[id], theirs.tasks[id]];
    const kept = ours ?? other;
    if (!kept) continue;
    const names = Object.keys(kept) as (keyof TaskFiles)[];
    if (ours && other) {
      const files = { ...kept };
      for (const name of names) {
        files[name] = merge(`tasks/${id}/${name}`, {
          base: old?.[name] ?? "",
          mine: ours[name],
          theirs: other[name],
        });
      }
      tasks[id] = files;
    } else if (!old) tasks[id] = kept;
    else if (names.some((name) => kept[name] !== old[name])) {
      clashes.push(`tasks/${id}`);
      if (prefer === (ours ? "mine" : "theirs")) tasks[id] = kept;
    }
  }
  return { files: { yaml, tasks }, clashes };
}

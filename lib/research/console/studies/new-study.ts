import { orThrow } from "@/lib/base/input/problem";
import { parseStudyToSave, taskIdsOf } from "@/lib/definitions/study/parse-study";
import type { StudyFiles } from "../draft/draft";
import { editYaml } from "../draft/edit-yaml";

type Tasks = StudyFiles["tasks"];

/** An id that can be guessed from a title: "Café timing, 2" gives "cafe-timing-2". */
export function idFromTitle(title: string): string {
  const plain = title.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 40)
    .replace(/^-|-$/g, "");
}

/** The source under another id and title. Its description was about the source, so it is not carried over. */
export function copyStudy(source: StudyFiles, { id, title }: { id: string; title: string }): StudyFiles {
  const edits = [
    { path: ["id"], value: id },
    { path: ["title"], value: title },
    { path: ["description"], value: undefined },
  ];
  return { ...source, yaml: editYaml(source.yaml, edits) };
}

export interface Upload {
  id: string;
  files: StudyFiles;
  /** Tasks that the file names and that no source has. */
  missing: string[];
}

/** Finds an uploaded study's tasks, each in the first source that has it. */
export function readUpload({ file, yaml }: { file: string; yaml: string }, sources: Tasks[]): Upload {
  const study = orThrow(parseStudyToSave(yaml), file);
  const tasks: Tasks = {};
  const missing: string[] = [];
  for (const id of taskIdsOf(study)) {
    const found = sources.find((source) => Object.hasOwn(source, id))?.[id];
    if (found) tasks[id] = found;
    else missing.push(id);
  }
  return { id: study.id, files: { yaml, tasks }, missing };
}

import type { StudyFiles } from "./draft";
import { editYaml, readYaml } from "./edit-yaml";
import { setTaskType } from "./study-edits";

/** Adds tasks under a type. One that replaces a task of the same id keeps that task's place. */
export function putTasks(files: StudyFiles, tasks: StudyFiles["tasks"], type: string | null): StudyFiles {
  const added = Object.keys(tasks).filter((id) => !Object.hasOwn(files.tasks, id));
  const edits = added.length > 0 && type !== null ? setTaskType(readYaml(files.yaml), added, type) : [];
  return {
    yaml: edits.length > 0 ? editYaml(files.yaml, edits) : files.yaml,
    tasks: { ...files.tasks, ...tasks },
  };
}

export function removeTask(files: StudyFiles, id: string): StudyFiles {
  const { [id]: _removed, ...tasks } = files.tasks;
  return { yaml: editYaml(files.yaml, setTaskType(readYaml(files.yaml), [id], null)), tasks };
}

import { listTests } from "@/lib/base/python/list-tests";
import { testFilesIn } from "@/lib/base/python/project";
import { counted } from "@/lib/base/shared/counted";
import { messageOf } from "@/lib/base/shared/errors";
import { parseTask } from "@/lib/definitions/tasks/parse-task";
import type { Task, TaskFiles } from "@/lib/definitions/tasks/task";
import type { StudyFiles } from "../draft/draft";
import { taskTypesOf } from "../draft/study-edits";

interface TaskFacts {
  title: string;
  /** Its tests and packages, or what is wrong with it. */
  summary: string;
  faulty: boolean;
  /** The files of a project that participants can change. */
  editable?: string[];
}

export type ListedTask = TaskFacts & { id: string; type: string | null };

const known = new WeakMap<TaskFiles, Map<string, TaskFacts>>();

/** Remembered, since every keystroke asks again about all the tasks that it did not touch. */
export function taskFacts(id: string, files: TaskFiles | undefined): TaskFacts {
  if (!files)
    return { title: id, summary: `The study lists the task "${id}", but has no files for it.`, faulty: true };
  const byId = known.get(files) ?? new Map<string, TaskFacts>();
  const facts = byId.get(id) ?? readFacts(id, files);
  known.set(files, byId.set(id, facts));
  return facts;
}

function readFacts(id: string, files: TaskFiles): TaskFacts {
  try {
    const task = parseTask(id, files);
    const editable = task.project && Object.keys(task.starter);
    return { title: task.title, summary: summaryOf(task).join(" · "), faulty: false, editable };
  } catch (error) {
    return { title: id, summary: messageOf(error), faulty: true };
  }
}

/** Only running pytest could count a project's tests. */
function summaryOf(task: Task): string[] {
  if (!task.project) return [counted(listTests(task).length, "test"), ...task.packages];
  const { readOnly, hiddenTests, pins } = task.project;
  const testFiles = testFilesIn(hiddenTests).length;
  return [
    `Project of ${counted(Object.keys({ ...task.starter, ...readOnly }).length, "file")}`,
    testFiles > 0 ? counted(testFiles, "hidden test file") : "not scored",
    ...task.packages,
    ...pins.map(({ name, version }) => `${name} ${version}`),
  ];
}

/** Every task of a draft, in use or not, with its type. Those in use come first, in the file's order. */
export function listTasks(data: unknown, tasks: StudyFiles["tasks"]): ListedTask[] {
  const types = new Map<string, string | null>(
    Object.entries(taskTypesOf(data)).flatMap(([type, ids]) => ids.map((id) => [id, type] as const)),
  );
  for (const id of Object.keys(tasks).sort()) if (!types.has(id)) types.set(id, null);
  return [...types].map(([id, type]) => ({
    id,
    type,
    ...taskFacts(id, Object.hasOwn(tasks, id) ? tasks[id] : undefined),
  }));
}

import { counted } from "@/lib/base/shared/counted";
import { AppError, isAppError } from "@/lib/base/shared/errors";
import { groupBy } from "@/lib/base/shared/group-by";
import { type FolderFile, readTask } from "../read-task";
import type { TaskFiles } from "../task";
import type { ImportedTasks, ImportProgress } from "../task-check";
import { readExercise } from "./exercism";
import { findSources, type SourceFolder } from "./find-sources";
import { idForFolder } from "./names";
import { readPlainProject } from "./plain-project";
import type { SourceProject } from "./source-project";

/** Past this, such as in a virtual environment, the folder is named instead of its files. */
const MAX_NAMED_IN_FOLDER = 30;

/** The steps that need Python. The command line takes them itself, and the console asks the server. */
export interface FolderImport {
  finishProject(project: SourceProject): Promise<ImportedTasks>;
  finishTask(id: string, files: TaskFiles): Promise<ImportedTasks>;
  onTask?(progress: ImportProgress): void;
}

/** Yields the outcome for each task in a folder. A task that fails is reported, and the rest still import. */
export async function* importFolder(
  name: string,
  files: FolderFile[],
  steps: FolderImport,
): AsyncGenerator<ImportedTasks & { path?: string }> {
  const { sources, ignored } = findSources(name, files);
  if (sources.length === 0)
    throw new AppError(
      "invalid",
      `${name} has no task folder, Exercism exercise or project with pytest tests.`,
    );
  yield { tasks: {}, failures: [], warnings: ignoredWarning(name, ignored) };
  const ids = new Set<string>();
  for (const [index, source] of sources.entries()) {
    steps.onTask?.({ name: source.name, position: index + 1, total: sources.length });
    const outcome = async (): Promise<ImportedTasks> => {
      const id = idForFolder(source.name);
      if (ids.has(id)) throw new AppError("conflict", `An earlier folder in ${name} has the id "${id}".`);
      ids.add(id);
      return importSource(id, source, steps);
    };
    const imported = await outcome().catch((error: unknown) => {
      if (!isAppError(error) || error.code === "unavailable") throw error;
      return { tasks: {}, failures: [{ name: source.name, error: error.message }] };
    });
    yield { ...imported, path: source.path };
  }
}

async function importSource(id: string, source: SourceFolder, steps: FolderImport): Promise<ImportedTasks> {
  const noting = (imported: ImportedTasks, ignored: string[], notes: string[] = []): ImportedTasks => ({
    ...imported,
    warnings: [...notes, ...(imported.warnings ?? []), ...ignoredWarning(id, ignored)],
  });
  if (source.kind === "task") {
    const { files, ignored } = await readTask(source.name, source.files);
    return noting(await steps.finishTask(id, files), ignored);
  }
  const read = source.kind === "exercism" ? readExercise : readPlainProject;
  const { project, ignored, warnings } = await read(id, source.files);
  return noting(await steps.finishProject(project), ignored, warnings);
}

function ignoredWarning(name: string, paths: string[]): string[] {
  const byFolder = groupBy(paths, (path) => path.slice(0, path.indexOf("/") + 1));
  const names = [...byFolder].flatMap(([folder, inside]) =>
    folder && inside.length > MAX_NAMED_IN_FOLDER ? `${counted(inside.length, "file")} in ${folder}` : inside,
  );
  return names.length > 0 ? [`${name}: ignored ${names.join(", ")}.`] : [];
}

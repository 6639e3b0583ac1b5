import { fetchWheel } from "@/lib/base/python/server/package-index";
import { type Pin, wheelFits } from "@/lib/base/python/wheel-names";
import { AppError, isAppError } from "@/lib/base/shared/errors";
import { asBinary, type Content, fileName, filterTree, type Tree } from "@/lib/base/shared/file-tree";
import { FETCHED_WHEELS, isFetchedWheel } from "../parse-project";
import { parseTask } from "../parse-task";
import type { TaskFiles } from "../task";

interface Sources {
  env: Record<string, string | undefined>;
  /** The task as it was last saved. A wheel that it has is not fetched again, so it cannot change. */
  saved?: TaskFiles;
}

/** The task with a wheel for each package that it names by version. A version's hash then covers the wheels too. */
export async function withWheels(
  id: string,
  files: TaskFiles,
  { env, saved = {} }: Sources,
): Promise<TaskFiles> {
  const { project } = parseTask(id, files);
  if (!project) return files;
  const result: Record<string, Content> = filterTree(files, (path) => !isFetchedWheel(path));
  for (const pin of project.pins) {
    const [path, content] = wheelIn(files, pin) ?? wheelIn(saved, pin) ?? (await fetched(id, pin, env));
    result[path] = content;
  }
  return result;
}

function wheelIn(files: Tree, pin: Pin): [string, Content] | undefined {
  return Object.entries(files).find(([path]) => path.startsWith("wheels/") && wheelFits(fileName(path), pin));
}

async function fetched(id: string, pin: Pin, env: Sources["env"]): Promise<[string, Content]> {
  try {
    const { file, bytes } = await fetchWheel(pin, env);
    return [`${FETCHED_WHEELS}/${file}`, asBinary(bytes)];
  } catch (error) {
    throw isAppError(error) ? new AppError(error.code, `${id}/task.yaml: ${error.message}`) : error;
  }
}

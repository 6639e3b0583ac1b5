import type { FolderFile } from "../read-task";
import { EXERCISM_CONFIG } from "./exercism";
import { isTestFile } from "./project-tests";
import { filesIn } from "./source-project";

/** A folder that holds one task. */
export interface SourceFolder {
  kind: "task" | "exercism" | "project";
  name: string;
  /** From the folder that was chosen, with a closing `/`. Empty for that folder itself. */
  path: string;
  files: FolderFile[];
}

const MARKED = /(^|\/)(task\.yaml|\.meta\/config\.json)$/;
const TOP_OF_PROJECT = /^([^/]+\.py|pyproject\.toml|[^/]+\/__init__\.py)$|^(tests?|src|starter|solution)\//;
const NOT_SEARCHED = /^(\.|(venv|env|node_modules)$)/;

/** The tasks in a folder, at any depth, and the files that belong to none of them. */
export function findSources(
  name: string,
  files: FolderFile[],
): { sources: SourceFolder[]; ignored: string[] } {
  const sources = search({ name, path: "", files });
  return {
    sources,
    ignored: files.flatMap(({ path }) =>
      sources.some((source) => path.startsWith(source.path)) ? [] : path,
    ),
  };
}

function search(folder: Omit<SourceFolder, "kind">): SourceFolder[] {
  const paths = folder.files.map(({ path }) => path);
  if (paths.includes("task.yaml")) return [{ kind: "task", ...folder }];
  if (paths.includes(EXERCISM_CONFIG)) return [{ kind: "exercism", ...folder }];
  if (paths.some((path) => TOP_OF_PROJECT.test(path)) && !paths.some((path) => MARKED.test(path))) {
    // The chosen folder counts even without tests, so that its refusal says what it lacks.
    return folder.path === "" || paths.some(isTestFile) ? [{ kind: "project", ...folder }] : [];
  }
  const names = new Set(paths.flatMap((path) => /^([^/]+)\//.exec(path)?.[1] ?? []));
  return [...names]
    .filter((name) => !NOT_SEARCHED.test(name))
    .sort()
    .flatMap((name) => search({ name, path: `${folder.path}${name}/`, files: filesIn(folder.files, name) }));
}

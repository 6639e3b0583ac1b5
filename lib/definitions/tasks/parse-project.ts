import { didYouMean } from "@/lib/base/input/nearest-name";
import { orThrow } from "@/lib/base/input/problem";
import { parseYaml } from "@/lib/base/input/yaml";
import { packageKey } from "@/lib/base/python/packages";
import { testFilesIn } from "@/lib/base/python/project";
import { isPureWheel, type Pin } from "@/lib/base/python/wheel-names";
import { AppError } from "@/lib/base/shared/errors";
import {
  clashingPath,
  filterTree,
  isImage,
  isSafePath,
  sizeOf,
  subtree,
  type Tree,
  textFiles,
} from "@/lib/base/shared/file-tree";
import { fitsPattern } from "@/lib/base/shared/glob";
import { LIMITS } from "@/lib/base/shared/limits";
import { scriptSchema } from "./script";
import type { ProjectTask, TaskFiles } from "./task";
import { requireTaskSize } from "./task-limits";
import { projectSettingsSchema } from "./task-settings";
import { taskText } from "./task-text";

/** Where the wheels that task.yaml names are kept once they have been fetched. */
export const FETCHED_WHEELS = "wheels/pypi";
/** Every page load logs the editable files, so larger data is read-only. */
const MAX_EDITABLE_DATA_CHARACTERS = 50_000;
/** Leaves a participant room to add to the starter. */
const MAX_STARTER_CHARACTERS = LIMITS.projectCharacters * 0.8;
const PART =
  /^(task\.yaml|statement\.md|notes\.md|replies\.yaml|(starter|solution|tests)\/.+|wheels\/(pypi\/)?[^/]+\.whl)$/;
const CLUTTER =
  /(^|\/)(__pycache__|\.git|\.venv|\.idea|\.vscode|\.\w+_cache|__MACOSX|[^/]+\.egg-info)\/|(^|\/)(\.DS_Store|Thumbs\.db|desktop\.ini)$|\.pyc$/;

export function isFetchedWheel(path: string): boolean {
  return path.startsWith(`${FETCHED_WHEELS}/`);
}

/** Those of the solution and the hidden tests never reach a participant. */
export function isStatementImage(path: string): boolean {
  return isImage(path) && !/^(solution|tests)\//.test(path);
}

/** Whether tools and operating systems leave such files about, with nobody meaning them. */
export function isClutter(path: string): boolean {
  return CLUTTER.test(path);
}

/** Whether a file in a task's folder is part of a task of format 2. */
export function isProjectPart(path: string): boolean {
  return !isClutter(path) && (PART.test(path) || isImage(path));
}

export function parseProject(id: string, stored: TaskFiles): ProjectTask {
  const problem = (message: string): AppError => new AppError("invalid", `${id}/${message}`);
  const files = readFiles(id, stored);
  const settings = orThrow(
    parseYaml(taskText(id, files, "task.yaml"), projectSettingsSchema),
    `${id}/task.yaml`,
  );
  const given = subtree(files, "starter");
  const paths = Object.keys(given);
  const missing = (key: string, path: string): AppError =>
    problem(`task.yaml: ${key}: starter/ has no "${path}".${didYouMean(path, paths)}`);

  const patterns = (settings.readOnly ?? []).map(withinStarter);
  const covers = (pattern: string, path: string): boolean =>
    fitsPattern(path, pattern) || fitsPattern(path, `${pattern}/*`);
  for (const pattern of patterns)
    if (!paths.some((path) => covers(pattern, path))) throw missing("readOnly", pattern);
  const starter = filterTree(
    textFiles(given),
    (path, text) =>
      !patterns.some((pattern) => covers(pattern, path)) &&
      !isImage(path) &&
      (path.endsWith(".py") || text.length <= MAX_EDITABLE_DATA_CHARACTERS),
  );
  if (Object.keys(starter).length === 0) throw problem("starter/ has no file that a participant can edit.");
  if (Object.values(starter).join("").length > MAX_STARTER_CHARACTERS)
    throw problem(
      `starter/ has more than ${MAX_STARTER_CHARACTERS} editable characters. List some files in readOnly.`,
    );
  const readOnly = filterTree(given, (path) => starter[path] === undefined);

  const entry = settings.entry ? withinStarter(settings.entry) : paths.includes("main.py") ? "main.py" : null;
  if (entry && !(paths.includes(entry) && entry.endsWith(".py"))) throw missing("entry", entry);

  const overlay = subtree(files, "solution");
  for (const [path, content] of Object.entries(overlay)) {
    const isUnchanged = JSON.stringify(content) === JSON.stringify(given[path]);
    if (!isUnchanged && (typeof content !== "string" || clashingPath(path, Object.keys(readOnly))))
      throw problem(`solution/${path} changes a file that participants cannot edit.`);
  }
  const hiddenTests = subtree(files, "tests");
  if (Object.keys(hiddenTests).length > 0 && testFilesIn(hiddenTests).length === 0)
    throw problem("tests/ has no test file. Name each one test_*.py or *_test.py.");
  const wheels = subtree(files, "wheels");
  for (const path of Object.keys(wheels))
    if (!isPureWheel(path))
      throw problem(`wheels/${path} cannot run here: only pure-Python wheels (py3-none-any) can.`);

  const { packages, pins } = readPackages(settings.packages ?? []);
  return {
    id,
    title: settings.title,
    packages,
    subtasks: settings.subtasks,
    cpuSeconds: settings.cpuSeconds,
    statement: taskText(id, files, "statement.md"),
    starter,
    solution: { ...starter, ...filterTree(textFiles(overlay), (path) => readOnly[path] === undefined) },
    project: {
      entry,
      readOnly,
      hiddenTests,
      wheels,
      pins,
      images: filterTree(files, isStatementImage),
      script:
        "replies.yaml" in files
          ? orThrow(parseYaml(taskText(id, files, "replies.yaml"), scriptSchema), `${id}/replies.yaml`)
          : {},
      notes: "notes.md" in files ? taskText(id, files, "notes.md", { mayBeEmpty: true }) : "",
    },
  };
}

function readFiles(id: string, stored: TaskFiles): Tree {
  const paths = Object.keys(stored);
  requireTaskSize(id, Object.values(stored).map(sizeOf));
  const read = Object.entries(stored).map(([path, content], index) => {
    const refuse = (why: string): AppError =>
      new AppError("invalid", `${id}: ${JSON.stringify(path)} ${why}`);
    if (!isSafePath(path) || !isSafePath(withinStarter(path)))
      throw refuse('is not a valid path. Paths stay inside the task, and have none of \\ < > : " | ? *.');
    if (!isProjectPart(path)) throw refuse("is not a file of task format 2.");
    const clash = clashingPath(path, paths.slice(0, index));
    if (clash) throw refuse(`and "${clash}" cannot both exist on every system.`);
    const isText = (typeof content === "string" && !isImage(path)) || path.endsWith(".py");
    return [path, isText ? taskText(id, stored, path, { mayBeEmpty: true }) : content];
  });
  return Object.fromEntries(read);
}

/** As people write a path: from the task's folder, with ./ before it, or with Windows' separators. */
function withinStarter(path: string): string {
  return path.replaceAll("\\", "/").replace(/^(\.\/)?(starter\/)?|\/$/g, "");
}

function readPackages(listed: string[]): { packages: string[]; pins: Pin[] } {
  const all = listed.map((text) => {
    const [name = "", version = ""] = text.split(/ *== */);
    return { name: packageKey(name), version };
  });
  // Every project has the build's pytest.
  const wanted = all.filter(({ name }) => name !== "pytest");
  return {
    packages: [...new Set(wanted.flatMap(({ name, version }) => (version ? [] : name)))],
    pins: wanted.filter(({ version }) => version),
  };
}

import { fileName, filterTree, inFolder, type Tree } from "@/lib/base/shared/file-tree";

/** A project as Python meets it, in the browser and in the grader. */
export interface ProjectFiles {
  files: Tree;
  /** Wheel files by name. */
  wheels: Tree;
  /** The starter's modules. Only these may take the name of a library's module. */
  modules: string[];
}

/** The part of a project task that grading needs. */
export interface ProjectSuite {
  id: string;
  packages: string[];
  cpuSeconds: number;
  /** `tests` selects a sub-task's tests. */
  subtasks: { id: string; title: string; tests?: string[] }[];
  /** The files that a participant can change. */
  starter: Readonly<Record<string, string>>;
  solution: Readonly<Record<string, string>>;
  project: { readOnly: Tree; hiddenTests: Tree; wheels: Tree };
}

const TEST_FILE = /^test_.*\.py$|_test\.py$/;
/** What pytest reads its plugins and settings from, and where the hidden tests go. */
const STEERS_PYTEST =
  /(^|\/)conftest\.py$|^(\.?pytest\.(ini|toml)|pyproject\.toml|tox\.ini|setup\.cfg|__init__\.py|tests(\.py)?)$|^tests\//;

/** Whether pytest collects the file by default. */
export function isTestFile(path: string): boolean {
  return TEST_FILE.test(fileName(path));
}

export function testFilesIn(tree: Tree): string[] {
  return Object.keys(tree).filter(isTestFile).sort();
}

/** The names that a project's files can be imported by. */
export function modulesIn(paths: readonly string[]): string[] {
  const names = paths.flatMap((path) => /^(?:src\/)?(\w+)(?:\/.+)?\.py$/.exec(path)?.[1] ?? []);
  return [...new Set(names)].sort();
}

/** The participant's files as they are graded. Whatever steers pytest is the task's own. */
export function filesToGrade({ starter, project }: ProjectSuite, code: Tree): Tree {
  return {
    ...filterTree(code, (path) => !STEERS_PYTEST.test(path)),
    ...filterTree(starter, (path) => STEERS_PYTEST.test(path)),
    ...project.readOnly,
    ...inFolder(project.hiddenTests, "tests"),
  };
}

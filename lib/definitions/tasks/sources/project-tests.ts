import { testFilesIn } from "@/lib/base/python/project";
import { fileName } from "@/lib/base/shared/file-tree";

const TEST_FOLDER = /^(.*?\/)??tests?\//;

export function isTestFile(path: string): boolean {
  return testFilesIn({ [path]: "" }).length > 0;
}

/** Where a project's file goes among the hidden tests, if it is a test or one of their helpers. */
export function hiddenPath(path: string): string | undefined {
  if (TEST_FOLDER.test(path)) return path.replace(TEST_FOLDER, "tests/");
  // The conftest.py at the top already applies to tests/.
  return isTestFile(path) || path.endsWith("/conftest.py") ? `tests/${fileName(path)}` : undefined;
}

/** A test that moves out of its package can no longer import from it with dots. */
export function withAbsoluteImports(path: string, source: string): string {
  if (path.startsWith("tests/")) return source;
  const folders = path.replace(/^src\//, "").split("/");
  return source.replace(/^([ \t]*from )(\.+)([\w.]*)(?= import\b)/gm, (all, start, dots: string, rest) => {
    const parents = folders.slice(0, -dots.length);
    return parents.length > 0 ? start + [...parents, rest].filter(Boolean).join(".") : all;
  });
}

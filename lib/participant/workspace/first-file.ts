import { testFilesIn } from "@/lib/base/python/project";
import type { Files } from "@/lib/definitions/files/files";

/** The file that a project opens with: the one that Run runs, or else the first module that has code to edit. */
export function firstFile(files: Files, entry: string | null): string {
  const tests = testFilesIn(files);
  const paths = Object.keys(files).sort();
  const modules = paths.filter((path) => path.endsWith(".py") && !tests.includes(path));
  return (
    paths.find((path) => path === entry) ??
    modules.find((path) => files[path] !== "") ??
    modules[0] ??
    paths[0] ??
    ""
  );
}

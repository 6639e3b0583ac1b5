import { AppError } from "@/lib/base/shared/errors";
import { isImage, sameContent } from "@/lib/base/shared/file-tree";
import { type FolderFile, readTaskText } from "../read-task";
import { imagesNamedIn } from "../statement-images";
import { titleFor } from "./names";
import { statementFromPlainText } from "./plain-text-statement";
import { hiddenPath, isTestFile, withAbsoluteImports } from "./project-tests";
import { type ReadProject, readPlaced } from "./source-project";

/** In order of preference. */
const STATEMENTS = [/^statement\.md$/i, /^readme\.(md|markdown)$/i, /^readme(\.txt|\.rst)?$/i];
/** Hidden files, which may hold secrets, and what tools generate. */
const LEFT_OUT = /(^|\/)(\.|node_modules\/|site-packages\/)|^(venv|env|build|dist|htmlcov)\/|^[^/]+\.lock$/;
const SETTINGS = /^(conftest\.py|pytest\.(ini|toml)|pyproject\.toml|tox\.ini|setup\.(cfg|py))$/;
const NO_STATEMENT = "Change the code so that the tests pass.\n";

/** Reads a folder of code with pytest tests. The tests become both visible and hidden. */
export async function readPlainProject(id: string, folder: FolderFile[]): Promise<ReadProject> {
  const root = starterFolder(folder);
  const inProject = (path: string): string => (path.startsWith(root) ? path.slice(root.length) : path);
  const kept = folder.filter(({ path }) => !LEFT_OUT.test(inProject(path.replace(/^solution\//, ""))));
  const named = (name: RegExp): FolderFile | undefined => kept.find(({ path }) => name.test(inProject(path)));
  const text = (file?: FolderFile): Promise<string> | string =>
    file ? readTaskText(id, folder, file.path) : "";

  const [readme, requirements] = [STATEMENTS.map(named).find(Boolean), named(/^requirements\.txt$/)];
  const written = await text(readme);
  const isMarkdown = /\.(md|markdown)$/i.test(readme?.path ?? "");
  const statement = written.trim() && (isMarkdown ? written : statementFromPlainText(written));
  const images = imagesNamedIn(statement).filter(isImage);

  const placed = new Map<string, FolderFile>();
  /** Each hidden test's path in the project. */
  const origins = new Map<string, string>();
  function placeTest(path: string, file: FolderFile): void {
    const hidden = hiddenPath(path);
    if (!hidden) return;
    const other = origins.get(hidden) ?? path;
    if (other !== path && file.size > 0)
      throw new AppError("invalid", `${other} and ${path} would both become ${hidden}. Rename one of them.`);
    origins.set(hidden, path);
    placed.set(hidden, file);
  }
  for (const file of kept) {
    const path = inProject(file.path);
    if (file === readme || file === requirements || file.path.startsWith("solution/")) continue;
    if (images.includes(path)) placed.set(path, file);
    if (/^(notes\.md|wheels\/[^/]+\.whl)$/.test(path)) placed.set(path, file);
    else if (file.path.startsWith(root)) placed.set(`starter/${path}`, file);
    placeTest(path, file);
  }
  const starter = [...placed.keys()].flatMap((path) => /^starter\/(.+)/.exec(path)?.[1] ?? []);
  const readOnly = starter.filter((path) => hiddenPath(path) || SETTINGS.test(path));
  for (const file of kept.filter(({ path }) => path.startsWith("solution/"))) {
    const path = placeIn(starter, file.path.slice("solution/".length));
    if (hiddenPath(path)) placeTest(path, file);
    else if (!SETTINGS.test(path) && (path.endsWith(".py") || starter.includes(path)))
      placed.set(`solution/${path}`, file);
  }
  if (![...origins.keys()].some(isTestFile))
    throw new AppError("invalid", `${id} has no pytest tests. Name each file test_*.py or *_test.py.`);

  const files = await readPlaced(id, placed);
  for (const [path, content] of Object.entries(files)) {
    const origin = origins.get(path);
    if (origin?.endsWith(".py") && typeof content === "string")
      files[path] = withAbsoluteImports(origin, content);
    if (path.startsWith("solution/") && sameContent(content, files[path.replace("solution/", "starter/")]))
      delete files[path];
  }
  const used = new Set([readme, requirements, ...placed.values()]);
  const title = (isMarkdown && /^\s*# +(.{1,200})\n/.exec(statement)?.[1]) || titleFor(id);
  return {
    project: {
      id,
      settings: { title, entry: entryOf(starter), readOnly: withFolders(readOnly) },
      files: { "statement.md": statement || NO_STATEMENT, ...files },
      requirements: await text(requirements),
    },
    ignored: folder.flatMap((file) => (used.has(file) ? [] : file.path)),
    warnings: statement ? [] : [`${id} has no README, so write what to do in its statement.md.`],
  };
}

/** The folder that holds the code, with its `/`, where that lies beside solution/ and not around it. */
export function starterFolder(folder: FolderFile[]): string {
  const paths = folder.map(({ path }) => path).filter((path) => path.endsWith(".py") && !LEFT_OUT.test(path));
  const tops = new Set(paths.map((path) => path.slice(0, path.indexOf("/") + 1)));
  if (tops.has("starter/")) return "starter/";
  const [only = "", ...others] = [...tops].filter((top) => top !== "solution/");
  const isProject =
    others.length === 0 && !/^(src|tests?)\/$/.test(only) && !paths.includes(`${only}__init__.py`);
  return tops.has("solution/") && isProject ? only : "";
}

/** A solution may leave out the folders of the file that it replaces. */
function placeIn(starter: string[], path: string): string {
  const [match, ...others] = starter.filter((candidate) => candidate.endsWith(`/${path}`));
  return match && others.length === 0 && !starter.includes(path) ? match : path;
}

function entryOf(starter: string[]): string | undefined {
  return starter.includes("main.py")
    ? "main.py"
    : starter.find((path) => /(^|\/)(main|__main__)\.py$/.test(path));
}

/** Naming the folder keeps task.yaml right when its tests are renamed or deleted. */
function withFolders(readOnly: string[]): string[] {
  return [...new Set(readOnly.map((path) => /^tests?(?=\/)/.exec(path)?.[0] ?? path))];
}

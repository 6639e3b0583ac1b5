import { z } from "zod";
import { AppError, messageOf } from "@/lib/base/shared/errors";
import { fileName } from "@/lib/base/shared/file-tree";
import { type FolderFile, readTaskText } from "../read-task";
import { titleFor } from "./names";
import { type ReadProject, readPlaced } from "./source-project";

export const EXERCISM_CONFIG = ".meta/config.json";
/** In the order in which Exercism shows them. */
const DOCS = ["introduction.md", "introduction.append.md", "instructions.md", "instructions.append.md"];

const paths = z.array(z.string());
const configSchema = z.object({
  files: z.object({
    // What the student writes, and so the starter.
    solution: paths.min(1),
    test: paths.min(1),
    example: paths.optional(),
    // A concept exercise's name for its example.
    exemplar: paths.optional(),
  }),
});

/** Reads one exercise of a track's repository. */
export async function readExercise(id: string, folder: FolderFile[]): Promise<ReadProject> {
  const problem = (message: string): AppError =>
    new AppError("invalid", `${id}/${EXERCISM_CONFIG} ${message}`);
  const { files: listed } = parseConfig(await readTaskText(id, folder, EXERCISM_CONFIG), problem);
  const find = (path: string): FolderFile => {
    const file = folder.find((candidate) => candidate.path === path);
    if (!file) throw problem(`lists ${path}, which does not exist.`);
    return file;
  };
  const entry = listed.solution.find((path) => path.endsWith(".py"));
  if (!entry) throw problem("lists no Python file. Only exercises of the Python track can be imported.");
  const examples = listed.example ?? listed.exemplar ?? [];
  if (examples.length === 0) throw problem("lists no example solution.");

  // Some exercises have helpers that their config.json leaves out.
  const given = folder.filter(({ path }) => !path.startsWith(".") && !examples.includes(path));
  const placed = new Map(
    [...given, ...listed.solution.map(find)].map((file) => [`starter/${file.path}`, file]),
  );
  for (const path of listed.test) placed.set(`tests/${path}`, find(path));
  for (const [index, path] of examples.entries()) {
    const namesake = listed.solution.find((stub) => fileName(stub) === fileName(path));
    placed.set(`solution/${namesake ?? listed.solution[index] ?? fileName(path)}`, find(path));
  }
  const docs = DOCS.map((name) => `.docs/${name}`).filter((doc) => folder.some(({ path }) => path === doc));
  if (docs.length === 0) throw new AppError("invalid", `${id}/.docs/instructions.md does not exist.`);
  const texts = await Promise.all(docs.map((path) => readTaskText(id, folder, path)));

  const used = new Set([EXERCISM_CONFIG, ...docs, ...[...placed.values()].map(({ path }) => path)]);
  const readOnly = given.map(({ path }) => path).filter((path) => !listed.solution.includes(path));
  return {
    project: {
      id,
      settings: { title: titleFor(id), entry, readOnly },
      files: { "statement.md": statementFrom(texts), ...(await readPlaced(id, placed)) },
      requirements: "",
    },
    ignored: folder.flatMap(({ path }) => (used.has(path) ? [] : path)),
    warnings: [],
  };
}

function parseConfig(text: string, problem: (message: string) => AppError): z.infer<typeof configSchema> {
  try {
    return configSchema.parse(JSON.parse(text));
  } catch (error) {
    if (!(error instanceof z.ZodError)) throw problem(`is not valid JSON: ${messageOf(error)}`);
    throw problem(`needs a list of files at "${error.issues[0]?.path.join(".") || "files"}".`);
  }
}

function statementFrom(docs: string[]): string {
  const parts = docs.map((text) =>
    text
      .replace(/^# \w+ append\s*\n/i, "")
      // Exercism's own call-outs, which would otherwise show as code.
      .replace(
        /^(~{3,}|`{3,})exercism\/(\w+) *\n([\s\S]*?)\n\1 *$/gm,
        (_all, _fence, kind: string, body: string) =>
          [`**${titleFor(kind)}**`, "", ...body.split("\n")].map((line) => `> ${line}`.trimEnd()).join("\n"),
      )
      .trim(),
  );
  return `${parts.join("\n\n")}\n`;
}

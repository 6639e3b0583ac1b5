// Fails if a file of lib imports from a higher layer, or if two folders import each other, directly or through others.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix as path } from "node:path";

/** From the bottom up. */
const LAYERS = ["base", "definitions", "participant", "research", "startup"];
const NOT_SOURCE = /\.test\.tsx?$|\.fixture\.ts$|\/(generated|fixtures)\//;
const IMPORT = /(?:from|import\(?) *"(@\/lib\/[^"]+|\.[^"]*)"/g;

const imports = readdirSync("lib", { recursive: true, encoding: "utf8" })
  .map((name) => `lib/${name.replaceAll("\\", "/")}`)
  .filter((file) => /\.tsx?$/.test(file) && !NOT_SOURCE.test(file))
  .flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(IMPORT)].map(([, name = ""]) => {
      const target = name.startsWith("@/") ? name.slice(2) : path.join(path.dirname(file), name);
      return { file, target: existsSync(`${target}/index.ts`) ? `${target}/index` : target };
    }),
  );

const layerOf = (file: string): number => LAYERS.indexOf(file.split("/")[1] ?? "");
const problems = imports.flatMap(({ file, target }) => {
  if (layerOf(file) < 0) return `${file} is in none of the layers: ${LAYERS.join(", ")}.`;
  return layerOf(target) > layerOf(file) ? `${file} imports ${target}, which is in a higher layer.` : [];
});

// At each depth, a folder stands for everything inside it.
for (const depth of [3, 4, 5, 6]) {
  const folderOf = (file: string): string => path.dirname(file).split("/").slice(0, depth).join("/");
  const reached = new Set<string>();
  const visit = (folder: string, trail: typeof imports): void => {
    const start = trail.findIndex(({ file }) => folderOf(file) === folder);
    const cycle = trail.slice(start).map(({ file, target }) => `\n  ${file} imports ${target}`);
    if (start >= 0) problems.push(`These folders import each other:${cycle.join("")}`);
    if (reached.has(folder)) return;
    reached.add(folder);
    const outgoing = imports.filter(
      ({ file, target }) => folderOf(file) === folder && folderOf(target) !== folder,
    );
    for (const [next, edge] of new Map(outgoing.map((edge) => [folderOf(edge.target), edge])))
      visit(next, [...trail, edge]);
  };
  for (const { file } of imports) visit(folderOf(file), []);
}

for (const problem of new Set(problems)) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;

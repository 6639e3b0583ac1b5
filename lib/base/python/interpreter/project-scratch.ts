import { unzipSync } from "fflate";
import { bytesOf, type Content, contentOf, type Tree } from "@/lib/base/shared/file-tree";
import type { ProjectFiles } from "../project";
import { EMPTY_SCRATCH, HOME, type Scratch } from "./scratch";

/** project.py puts this folder on Python's path. */
const PACKAGES = "/tmp/site-packages";

/** The project in the working folder, and its wheels unpacked. */
export function projectScratch({ files, wheels }: Pick<ProjectFiles, "files" | "wheels">): Scratch {
  const contents = [
    ...Object.entries(files).map(([path, content]) => [HOME, path, bytesOf(content)] as const),
    ...Object.values(wheels).flatMap((wheel) =>
      Object.entries(unzipSync(bytesOf(wheel), { filter: ({ name }) => !name.endsWith("/") })).map(
        ([path, bytes]) => [PACKAGES, path.replace(/^[^/]+\.data\/purelib\//, ""), bytes] as const,
      ),
    ),
  ];
  const folders = new Set([PACKAGES]);
  for (const [root, path] of contents)
    for (const { index } of path.matchAll(/\//g)) folders.add(`${root}/${path.slice(0, index)}`);
  const entries = [
    ...[...folders].map((path) => ({ path })),
    ...contents.map(([root, path, bytes]) => ({ path: `${root}/${path}`, contents: bytes })),
  ];
  return { ...EMPTY_SCRATCH, entries };
}

/** The files in the working folder that a program made or changed. */
export function writtenFiles(before: Scratch, after: Scratch): Tree {
  const given = new Map(before.entries.map(({ path, contents }) => [path, contents]));
  const written = after.entries.flatMap(({ path, contents }): [string, Content][] => {
    const old = given.get(path);
    const isSame =
      old?.length === contents?.length && old?.every((byte, index) => byte === contents?.[index]);
    const isOutput = contents && !isSame && path.startsWith(`${HOME}/`);
    return isOutput ? [[path.slice(HOME.length + 1), contentOf(contents)]] : [];
  });
  return Object.fromEntries(written);
}

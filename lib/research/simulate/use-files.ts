// What a bot does with a project's files. In a one-file task it draws no random numbers here.
import { changedFiles } from "@/lib/definitions/files/files";
import { searchFiles } from "@/lib/participant/workspace/search-files";
import type { Desk } from "./desk";
import { definedNames } from "./intention";

const FILES_READ = 3;
const SCRATCH = ["scratch.txt", "ideas.txt"] as const;

/** Reads a few files, searches for a name, and may start a file of notes that it later has no use for. */
export async function lookAround(desk: Desk): Promise<void> {
  if (desk.path === undefined) return;
  const { dice } = desk.bot;
  for (let read = 0; read < FILES_READ; read++) {
    desk.open(dice.pick(Object.keys(desk.files)));
    await desk.pause(6);
  }
  const query = dice.pick(["import", ...definedNames(desk.code)]);
  desk.record({ type: "files_searched", query, matches: searchFiles(desk.files, query).length });
  if (!dice.chance(0.3) || SCRATCH.some((path) => path in desk.files)) return;
  const back = desk.path;
  desk.editor.replaceCode({ [SCRATCH[0]]: "-" }, "typed");
  await desk.pause(3);
  desk.record({ type: "file_renamed", from: SCRATCH[0], path: SCRATCH[1] });
  desk.open(back);
  if (dice.chance(0.5)) desk.record({ type: "file_deleted", path: SCRATCH[1] });
}

/** Goes to a file that is not yet as intended, unless the open one is not. False if there is none. */
export function openNextFile(desk: Desk): boolean {
  if (desk.code !== desk.intended) return true;
  const [path] = Object.keys(changedFiles(desk.files, desk.goal));
  if (path === undefined) return false;
  if (!(path in desk.files)) desk.record({ type: "file_created", path, code: "" });
  return desk.open(path);
}

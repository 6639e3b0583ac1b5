import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";

/** A path in a new folder that only this user can read. */
export async function temporaryFile(): Promise<{ file: string; remove(): Promise<void> }> {
  const folder = await mkdtemp(path.join(tmpdir(), "interject-backup-"));
  return { file: path.join(folder, "backup"), remove: () => rm(folder, { recursive: true, force: true }) };
}

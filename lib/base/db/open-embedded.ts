import { existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { lockFolder } from "./lock-folder";
import { type OpenDatabase, openPglite } from "./open-database";

/** PGlite has no lock of its own, and a second process would ruin its files. */
export async function openEmbedded(dataFolder: string): Promise<OpenDatabase> {
  await mkdir(dataFolder, { recursive: true, mode: 0o700 });
  const unlock = await lockFolder(dataFolder);
  try {
    const folder = path.resolve(dataFolder, "postgres");
    if (!existsSync(folder)) await initialise(folder);
    const database = await openPglite(await PGlite.create(folder));
    return { ...database, close: () => database.close().finally(unlock) };
  } catch (error) {
    await unlock();
    throw error;
  }
}

/** Under another name first, so that an interrupted first start leaves no half-made database. */
async function initialise(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  await rename(unfinished, folder);
}

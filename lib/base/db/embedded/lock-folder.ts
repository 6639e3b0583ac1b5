import { readdir, rm, stat, writeFile } from "node:fs/promises";
import { hostname, uptime } from "node:os";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import lockfile from "proper-lockfile";
import { AppError } from "@/lib/base/shared/errors";

const OWNER_FILE = /^owner-(\d+)@(.*)$/;

/**
 * Takes the folder for this process, and returns how to give it back. A lock's age alone would let a second
 * process in while the owner is suspended, and keep a restart waiting after a crash. So the owner's process id
 * decides where it can. Otherwise, as for another container, we wait to see whether the lock grows stale.
 */
export async function lockFolder(folder: string, staleMs = 30_000): Promise<() => Promise<void>> {
  const lockfilePath = path.join(folder, "lock");
  const inUse = (by: string): AppError =>
    new AppError(
      "conflict",
      `${folder} is in use by ${by}. Stop that one, or give another folder with --data.`,
    );

  for (const giveUpAt = Date.now() + staleMs * 1.2; Date.now() < giveUpAt; await delay(200)) {
    const owners = await ownersOf(folder);
    for (const { file, pid } of owners) {
      if (pid === null) continue;
      if (isRunning(pid))
        throw inUse(`another Interject (process ${pid}; if that is something else, delete ${file})`);
      // Only one of two simultaneous starts can remove the file, and only that one clears the dead lock.
      await rm(file).then(
        () => rm(lockfilePath, { recursive: true, force: true }),
        () => {},
      );
    }
    const release = await lockfile
      // A laptop that slept finds its lock old, and still its own.
      .lock(folder, { lockfilePath, stale: staleMs, onCompromised: () => {} })
      .catch((error: NodeJS.ErrnoException) => {
        if (error.code !== "ELOCKED") throw error;
      });
    if (!release) continue;

    for (const { file } of owners) await rm(file, { force: true });
    const ownFile = path.join(folder, `owner-${process.pid}@${hostname()}`);
    await writeFile(ownFile, "");
    return async () => {
      await rm(ownFile, { force: true });
      await release().catch(() => {});
    };
  }
  throw inUse("another Interject");
}

/** An id says nothing if it is from another host or an earlier boot, or is ours, as in a container. */
async function ownersOf(folder: string): Promise<{ file: string; pid: number | null }[]> {
  const bootedAt = Date.now() - uptime() * 1000;
  const names = (await readdir(folder)).filter((name) => OWNER_FILE.test(name));
  return Promise.all(
    names.map(async (name) => {
      const [, id, host] = OWNER_FILE.exec(name) ?? [];
      const file = path.join(folder, name);
      const writtenAt = (await stat(file).catch(() => null))?.mtimeMs ?? 0;
      const tells = host === hostname() && writtenAt > bootedAt && Number(id) !== process.pid;
      return { file, pid: tells ? Number(id) : null };
    }),
  );
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 sends nothing.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

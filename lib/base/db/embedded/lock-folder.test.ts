import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { expect, onTestFinished, test } from "vitest";
import { lockFolder } from "./lock-folder";

function emptyFolder() {
  const folder = mkdtempSync(`${tmpdir()}/interject-`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function ownerOf(folder: string) {
  const script = `await (await import("./lib/base/db/embedded/lock-folder.ts")).lockFolder(process.argv[1]); console.log(); process.stdin.resume();`;
  const child = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script, folder]);
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stdout, "data");
  return child;
}

const age = (file: string) => utimesSync(file, 0, 0);

test("a running owner keeps the folder however old its lock, and a crashed one gives it to exactly one successor", async () => {
  const folder = emptyFolder();
  const owner = await ownerOf(folder);
  age(`${folder}/lock`);
  await expect(lockFolder(folder)).rejects.toThrow(
    `${folder} is in use by another Interject (process ${owner.pid};`,
  );

  owner.kill("SIGKILL");
  await once(owner, "exit");
  utimesSync(`${folder}/lock`, new Date(), new Date(Date.now() + 3_600_000));
  const starts = await Promise.allSettled([1, 2, 3].map(() => lockFolder(folder, 2000)));
  const unlocks = starts.flatMap((start) => (start.status === "fulfilled" ? start.value : []));
  expect(unlocks).toHaveLength(1);
  await unlocks[0]();
  expect(readdirSync(folder)).toEqual([]);
});

test.each([
  ["another container", "owner-1@elsewhere"],
  ["a container with our name and process id", `owner-${process.pid}@${hostname()}`],
  ["an earlier boot, whose process id is in use again", `owner-${process.ppid}@${hostname()}`],
])("a lock from %s holds while it is fresh, and not after", async (from, ownerFile) => {
  const folder = emptyFolder();
  mkdirSync(`${folder}/lock`);
  writeFileSync(`${folder}/${ownerFile}`, "");
  if (from.includes("boot")) age(`${folder}/${ownerFile}`);
  await expect(lockFolder(folder, 1)).rejects.toThrow("in use by another Interject. Stop that one");

  age(`${folder}/lock`);
  await (await lockFolder(folder))();
  expect(readdirSync(folder)).toEqual([]);
});

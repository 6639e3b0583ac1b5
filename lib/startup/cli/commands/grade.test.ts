import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { scoreSchema } from "@/lib/base/python/score";

const interject = (...args: string[]) =>
  spawnSync(process.execPath, ["--import", "tsx", "lib/startup/cli/main.ts", ...args], { encoding: "utf8" });

test("grade prints only the score, and succeeds whatever it is", () => {
  const { status, stdout } = interject("grade", "tasks/word-count", "tasks/word-count/starter.py", "--json");
  expect(status).toBe(0);
  expect(scoreSchema.parse(JSON.parse(stdout))).toMatchObject({ passed: 0, total: 6, parses: true });
});

test("grade fails plainly when it has no file to score", () => {
  expect(interject("grade", "tasks/word-count", "absent.py", "--json")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: "interject: absent.py does not exist.\n",
  });
});

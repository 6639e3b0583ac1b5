import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { scoreSchema } from "@/lib/base/python/score";
import { CART, shopFiles } from "@/lib/definitions/tasks/project.fixture";
import { writeTaskFolder } from "@/lib/definitions/tasks/server/read-task-folder";
import { useScratch } from "@/lib/definitions/tasks/sources/sources.fixture";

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

const at = useScratch();

test("grade lays a folder over a project's starter, and keeps its read-only files", async () => {
  await writeTaskFolder(at("shop"), shopFiles());
  await writeTaskFolder(at("attempt"), { "shop/cart.py": CART, "data/prices.csv": "price\n0\n" });
  const { status, stdout } = interject("grade", at("shop"), at("attempt"));
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^All tests: 3\/4\n {2}test_tax.py::TestTax::test_half: .+\nPassed 3 of 4 tests.\n$/,
  );
});

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { afterAll, afterEach, beforeEach, expect, it, vi } from "vitest";
import { startModelServer } from "@/e2e/support/model-server";
import {
  createRepository,
  plantedRepository,
  removeScratchFolders,
  scratchFolder,
} from "@/lib/research/goals/fixtures/repository";
import { registerGoals } from "./goals";

const planted = plantedRepository();
const [agent, judge] = await Promise.all([startModelServer(), startModelServer()]);
afterAll(() => Promise.all([agent.close(), judge.close(), removeScratchFolders()]));

let file = "";
beforeEach(() => {
  file = join(scratchFolder(), "goals.json");
  vi.stubEnv("OPENAI_API_KEY", "");
  vi.stubEnv("OPENAI_BASE_URL", "");
  agent.reset();
  judge.reset();
});
afterEach(() => vi.unstubAllEnvs());

/** Runs a goals command, and gives what it printed. */
async function goals(...args) {
  let printed = "";
  const keep = (text) => {
    printed += text;
    return true;
  };
  vi.spyOn(console, "log").mockImplementation(keep);
  vi.spyOn(process.stdout, "write").mockImplementation(keep);
  vi.spyOn(console, "error").mockImplementation(() => {});
  const program = new Command().exitOverride();
  registerGoals(program);
  await program.parseAsync(["goals", ...args], { from: "user" }).finally(() => vi.restoreAllMocks());
  return printed;
}

it("mines, runs and reports with no model set up, and marks it as no measurement", async () => {
  await goals("mine", planted.path, "--out", file);
  expect(await goals("run", file, "--rounds", "1,2")).toMatch(/9 complete.*not a real result/s);
  const { rows } = JSON.parse(await goals("report", file, "--json"));
  expect(rows.map((row) => [row.rounds, row.rehearsal, row.insightsWithEvidence])).toEqual([
    [0, true, 0],
    [1, true, 3],
    [2, true, 3],
  ]);
  expect(await goals("report", file)).toContain("(not a real result)");
  const page = readFileSync(file.replace(".json", ".report.html"), "utf8");
  expect(page.match(/<svg/g)).toHaveLength(3);
  expect(page).toContain("Mean top score (not a real result)");
});

it("sends the agent and the judge to their own endpoints, and records a cut-off reply as failed", async () => {
  await goals("mine", planted.path, "--out", file);
  agent.script({
    text: '{"insights": [{"title": "Offsets are lost", "explanation": "Only one field is kept."}]}',
  });
  agent.script({ text: '{"insights": [{"ti', finishReason: "length" });
  judge.script({ text: '{"score": 4}', times: 6 });
  const flags = [
    "--rounds=0",
    "--goals=1,2",
    "--concurrency=1",
    "--model=small",
    "--judge-model=large",
    "--judge-temperature=0",
  ];
  await expect(
    goals("run", file, ...flags, "--endpoint", agent.url, "--judge-endpoint", judge.url),
  ).rejects.toThrow(/cut off/);

  expect(agent.requests.map(({ body }) => [body.model, body.temperature])).toEqual(
    Array(2).fill(["small", undefined]),
  );
  expect(judge.requests.map(({ body }) => [body.model, body.temperature])).toEqual(
    Array(6).fill(["large", 0]),
  );
  expect(JSON.parse(await goals("report", file, "--json")).rows).toMatchObject([
    { rehearsal: false, complete: 1, failed: 1, measures: { topScore: { mean: 4 } } },
  ]);
});

it("mines with an embeddings endpoint, and stops if it fails", async () => {
  const flags = ["mine", planted.path, "--out", file, "--embeddings-endpoint", agent.url, "--json"];
  agent.script({ status: 401 });
  await expect(goals(...flags)).rejects.toThrow(/Embeddings: The endpoint refused the key/);
  agent.script({ body: { data: Array.from({ length: 11 }, (_, index) => ({ index, embedding: [1, 0] })) } });
  expect(JSON.parse(await goals(...flags)).goals.map((goal) => goal.bugs.length)).toEqual([8, 3]);
});

it("writes the same bytes twice, and replaces an edited file only with --force", async () => {
  await goals("mine", planted.path, "--out", file);
  const first = readFileSync(file, "utf8");
  await goals("mine", planted.path, "--out", file);
  expect(readFileSync(file, "utf8")).toBe(first);
  writeFileSync(file, first.replace("more reliable", "right"));
  await expect(goals("mine", planted.path, "--out", file)).rejects.toThrow(/has been edited/);
  await goals("mine", planted.path, "--out", file, "--force");
  expect(readFileSync(file, "utf8")).toBe(first);
});

it("says that a history has no fixes, and that there is then nothing to run or report", async () => {
  const { path } = createRepository(
    [0, 1].map((day) => ({ day, message: "Add a feature", files: { "a.py": `${day}` } })),
  );
  expect(await goals("mine", path, "--out", file)).toContain("No bug fixes were found");
  await expect(goals("run", file)).rejects.toThrow(/has no goals/);
  await expect(goals("report", `${file}l`)).rejects.toThrow(/There are no results/);
});

it("names the line of a slip in an edited file", async () => {
  writeFileSync(file, '{\n  "goals": [\n    {"title": "Dates",}\n  ]\n}');
  await expect(goals("run", file)).rejects.toThrow(/goals.json:3: This is not JSON/);
});

it("refuses a folder as the place for goals or results", async () => {
  await goals("mine", planted.path, "--out", file);
  await expect(goals("mine", planted.path, "--out", scratchFolder())).rejects.toThrow("It is a folder");
  await expect(goals("run", file, "--out", scratchFolder())).rejects.toThrow("It is a folder");
});

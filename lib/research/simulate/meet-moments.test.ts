import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import { testServices } from "@/lib/base/services/services.fixture";
import { seedStudy } from "@/lib/definitions/study/server/study.fixture";
import { drawFor } from "@/lib/participant/assistant/policy/draw";
import { download } from "@/lib/research/export/server/export.fixture";
import { evaluateTraces } from "@/lib/research/policy-eval/server/evaluate-traces";
import { simulate } from "./simulate";

const services = await testServices();
afterAll(() => services.close());
const token = services.adminToken;

async function trial(changes: object, effects = []) {
  const base = { periods: [{ minutes: 4, tasksPerType: 1 }], "tasks.types": { only: ["todo"] }, survey: [] };
  const study = await seedStudy(services, { base: "when-to-help", changes: { ...base, ...changes } });
  await simulate(routeFetch, { study, token, participants: 1, effects });
  return download(services, study, "modes=bot");
}
const SUGGESTIONS = "conditions.randomised.assistant.suggestions";

test("a proactive agent investigates at spoken moments only, and each exported draw can be made again", async () => {
  const { table } = await trial({
    periods: [{ minutes: 8, tasksPerType: 1 }],
    "conditions.randomised.assistant.agent": { initiative: "proactive" },
    [`${SUGGESTIONS}.randomise`]: { probability: 0, byTrigger: { block: 1 } },
    [`${SUGGESTIONS}.idleSeconds`]: 4,
    [`${SUGGESTIONS}.cooldownSeconds`]: 10,
  });
  const drawn = table("moments").filter(({ available }) => available === "true");
  for (const { participant_id, attempt_id, number, draw } of drawn)
    expect(Number(draw)).toBe(drawFor(participant_id, attempt_id, Number(number)));
  const spoken = drawn.filter(({ assigned }) => assigned === "true").map(({ batch_id }) => batch_id);
  expect([spoken.length > 0, spoken.length < drawn.length]).toEqual([true, true]);
  const turns = table("agent_turns").filter(({ proactive }) => proactive === "true");
  expect(turns.map(({ turn_id }) => turn_id)).toEqual(spoken);
});

test("a planted harm holds a bot up after it is spoken to in mid-flow", async () => {
  const effects = [{ level: "randomised", outcome: "help_in_flow", size: -40 }];
  const waits = async (probability: number) => {
    const { table } = await trial(
      { [`${SUGGESTIONS}.randomise`]: { probability }, [`${SUGGESTIONS}.triggers`]: ["block"] },
      effects,
    );
    const drawn = table("moments").filter(({ available }) => available === "true");
    return drawn.map((row) => Number(row.seconds_to_keystroke)).sort((a, b) => a - b)[drawn.length >> 1];
  };
  expect(await waits(1)).toBeGreaterThanOrEqual(40);
  expect(await waits(0)).toBeLessThan(20);
});

test("answers at intervals, with no assistant, serve policy eval as labels", async () => {
  const { table, files } = await trial({
    periods: [{ minutes: 8, tasksPerType: 1 }],
    "conditions.randomised": { momentQuestion: { everySeconds: 30, minGapSeconds: 30 } },
  });
  expect(table("moments")).toEqual([]);
  const wanted = table("moment_questions").filter(({ answer }) => answer === "1");
  expect(wanted.length).toBeGreaterThan(0);

  const folder = await mkdtemp(path.join(tmpdir(), "interject-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const name of ["events.jsonl", "attempts.csv", "labels.csv", "moment_questions.csv"])
    await writeFile(path.join(folder, name), files[name]);
  const recall = async (labels) =>
    (await evaluateTraces(folder, { latencyMs: 0, tune: false, labels })).policies.find(
      ({ name }) => name === "always-silent",
    ).recall;
  expect([await recall(undefined), await recall("researcher")]).toEqual([0, null]);
});

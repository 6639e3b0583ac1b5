import { afterAll, beforeAll, expect, test } from "vitest";
import { startModelServer } from "@/e2e/support/model-server";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import { type TestServices, testServices } from "@/lib/base/services/services.fixture";
import { linesOf } from "@/lib/base/shared/json-lines";
import { mapValues } from "@/lib/base/shared/map-values";
import { rebuildCode } from "@/lib/definitions/files/rebuild-code";
import { join, seedStudy } from "@/lib/definitions/study/server/study.fixture";
import { readEvents } from "@/lib/participant/log/server/read-events";
import { reportStudy } from "@/lib/research/analysis/server/report-study";
import { download, researcherOf } from "@/lib/research/export/server/export.fixture";
import { simulate } from "./simulate";

let services: TestServices;
beforeAll(async () => {
  services = await testServices();
});
afterAll(() => services.close());

const ONE_TASK = [{ minutes: 3, tasksPerType: 1 }];
const send = (study: string, more: object) =>
  simulate(routeFetch, { study, token: services.adminToken, participants: 1, ...more });
const distinct = (rows: object[], column: string) => [...new Set(rows.map((row) => row[column]))].sort();

/** The lines that the console's route answers with. It waits for grades, which are marked done in place of a grader. */
async function pressButton(study: string, participants: number) {
  const response = await researcherOf(services).send(`/api/admin/studies/${study}/simulate`, {
    body: { participants },
  });
  const lines = [];
  for await (const line of linesOf(response.body)) {
    lines.push(JSON.parse(line));
    if (lines.at(-1).type === "grading") await services.db.grade.updateMany({ data: { status: "done" } });
  }
  return lines;
}

test("a dozen bots give the export a little of everything, marked as theirs, with a log that is whole", async () => {
  const proactive = { chat: { seesCode: true }, preview: true };
  const conditions = {
    plain: { assistant: { autocomplete: { idleSeconds: 1 } } },
    timer: { assistant: { ...proactive, suggestions: {} } },
    aware: {
      assistant: { ...proactive, suggestions: { policy: "situation-aware", situation: { exploration: 0 } } },
    },
  };
  const study = await seedStudy(services, {
    base: "demo",
    status: "draft",
    changes: {
      conditions,
      arms: Object.fromEntries(Object.keys(conditions).map((id) => [id, { conditions: [id] }])),
      periods: [{ minutes: 6, tasksPerType: 2 }],
      screening: [{ id: "age", type: "number", text: "Age?", min: 0, screen: { min: 18 } }],
      survey: [{ id: "check", type: "scale", text: "Choose 2.", attentionCheck: { oneOf: [2] } }],
    },
  });
  const lines = await pressButton(study, 12);
  expect(lines.map(({ type }) => type)).toEqual([...Array(13).fill("progress"), "grading", "end"]);
  const { statuses, bots } = lines.at(-1).simulation;
  expect(statuses).toEqual({ completed: 9, screened_out: 1, dropped_out: 1, withdrawn: 1 });

  const { table, events } = await download(services, study, "modes=bot");
  expect(distinct(table("participants"), "mode")).toEqual(["bot"]);
  expect(table("participants").filter((row) => row.attention_checks_failed === "1")).toHaveLength(1);
  expect(distinct(table("attempts"), "status")).toEqual(
    expect.arrayContaining(["not_reached", "skipped", "submitted", "timed_out"]),
  );
  expect(distinct(table("model_calls"), "purpose")).toEqual([
    "autocomplete",
    "chat",
    "debug",
    "insight",
    "preview",
    "suggest",
  ]);
  expect(table("model_calls").filter(({ outcome }) => outcome !== "ok")).toEqual([]);
  expect(distinct(table("model_calls"), "rehearsal")).toEqual(["true"]);
  expect(distinct(table("runs"), "outcome")).toEqual(["error", "ok"]);
  const types = distinct(events(), "type");
  expect(types).toEqual(
    expect.arrayContaining([
      "batch_discarded",
      "code_copied",
      "decision",
      "preview_shown",
      "suggestion_accepted",
      "suggestion_deleted",
      "suggest_pressed",
    ]),
  );
  expect(types.filter((type) => /unrecognised|failed/.test(type))).toEqual([]);

  for (const { participant: participantId, events: made } of bots) {
    const log = await readEvents(services.db, { participantId });
    expect(log.filter(({ stream }) => stream > 0)).toHaveLength(made);
    for (const closed of log.filter((event) => event.type === "attempt_closed")) {
      const own = log.filter(({ attempt, stream }) => attempt === closed.attempt && stream > 0);
      expect(rebuildCode(own, closed.time)).toEqual({
        intact: true,
        code: closed.code ?? expect.any(String),
      });
    }
  }
});

test("the same seed gives the same work whatever a condition is called, and another seed does not", async () => {
  async function work(condition: string, seed: number) {
    const conditions = { [condition]: { assistant: { suggestions: {}, preview: true } } };
    const changes = { conditions, arms: { [condition]: { conditions: [condition] } }, periods: ONE_TASK };
    const [{ participant }] = (await send(await seedStudy(services, { base: "demo", changes }), { seed }))
      .bots;
    const log = await readEvents(services.db, { participantId: participant, stream: { gt: 0 } });
    return log.map(({ attempt: _attempt, time, ...event }) => ({ ...event, time: time - log[0].time }));
  }
  const first = await work("baseline", 7);
  expect(first.length).toBeGreaterThan(20);
  expect(await work("persistent", 7)).toEqual(first);
  expect(await work("baseline", 8)).not.toEqual(first);
});

test("a connected model is called only when that is asked for", async () => {
  const model = await startModelServer();
  const study = await seedStudy(services, { base: "demo", changes: { periods: ONE_TASK } });
  services.env = { OPENAI_BASE_URL: model.url };
  await send(study, {});
  const unasked = model.requests.length;
  await send(study, { realModels: true });
  const asked = model.requests.length;
  services.env = {};
  await model.close();
  expect([unasked, asked > 0]).toEqual([0, true]);
});

test("bots need the console's token and a study, and only a bot can be made to drop out", async () => {
  const study = await seedStudy(services, { base: "demo" });
  await expect(send(study, { token: "wrong" })).rejects.toMatchObject({ code: "unauthenticated" });
  await expect(send("missing", {})).rejects.toThrow('There is no study "missing".');
  const { id } = await join(services, study);
  const leaving = researcherOf(services).send(`/api/admin/participants/${id}/leave`, { method: "POST" });
  await expect(leaving).rejects.toMatchObject({ code: "forbidden" });
});

test("bots work with each kind of agent, and the report gives what the tables hold", async () => {
  const agents = { each: {}, end: { approval: "end", plan: true }, proactive: { initiative: "proactive" } };
  const conditions = mapValues(agents, (agent) => ({
    assistant: { agent, chat: { seesCode: true }, ...("initiative" in agent && { suggestions: {} }) },
  }));
  const arms = { all: { conditions: Object.keys(agents) } };
  const periods = [1, 2, 3].map(() => ({ minutes: 6, tasks: ["grade-book"] }));
  const study = await seedStudy(services, { base: "demo", changes: { conditions, arms, periods } });
  await send(study, { participants: 3 });
  const { table } = await download(services, study, "modes=bot");
  expect(distinct(table("attempts"), "log_intact")).toEqual(["true"]);
  expect(distinct(table("agent_steps"), "tool")).toEqual(["edit", "list", "read", "run"]);
  expect(distinct(table("agent_turns"), "proactive")).toEqual(["false", "true"]);
  expect(distinct(table("agent_changes"), "outcome")).toContain("accepted");

  const { agent } = await reportStudy(services, { studyId: study, mode: "bot" });
  expect(agent.conditions).toHaveLength(3);
  for (const { condition, n, perTask } of agent.conditions) {
    const steps = table("agent_steps").filter((row) => row.condition === condition);
    expect(perTask.agent_steps.mean * n).toBeCloseTo(steps.length);
  }
});

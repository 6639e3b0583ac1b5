import { describe, expect, it } from "vitest";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import { createApiClient } from "@/lib/base/shared/api-client";
import {
  advance,
  headersOf,
  join,
  seedStudy,
  studyVariant,
} from "@/lib/definitions/study/server/study.fixture";
import { gradeNext } from "@/lib/participant/grading/server/grade-next";
import { openPage } from "@/lib/participant/log/page.fixture";
import { consoleUnderTest } from "../../shared/server/console.fixture";
import { saveVersion } from "../../versions/server/save-version";
import { messagesWith, worstVerdict } from "../live-checks";
import { changeStatus } from "./change-status";
import { checkLiveEdit } from "./check-live-edit";

const world = consoleUnderTest();
const { admin, liveStudy, enrol } = world;
const ASSISTANT = "conditions.suggest-preview.assistant";
const CAPPED = { "recruitment.cap": 5 };

const pilot = (changes = {}) =>
  seedStudy(world.services, { base: "demo", changes: { ...CAPPED, ...changes } });
const setStatus = (study, status, more = {}) =>
  admin.json(`/studies/${study}/status`, { method: "PUT", body: { status, acceptWarnings: true, ...more } });
const statusOf = async (study) => (await admin.json(`/studies/${study}`)).status;

async function edited(id, changes, taskChanges = {}) {
  const { yaml, tasks } = await studyVariant("demo", { id, ...changes });
  return { yaml, tasks: { ...tasks, "grade-book": { ...tasks["grade-book"], ...taskChanges } } };
}
const save = async (...edit) => admin.json("/studies", { body: await edited(...edit) });

describe("going live", () => {
  it("goes from draft to closed in order, and lets in only whom each status should", async () => {
    const study = await seedStudy(world.services, { base: "demo", status: "draft", changes: CAPPED });
    await expect(enrol(study)).rejects.toThrow("not opened");
    await expect(setStatus(study, "live")).rejects.toThrow("A draft study can only become pilot.");
    await setStatus(study, "pilot");
    expect((await enrol(study)).mode).toBe("pilot");
    await setStatus(study, "live");
    expect(world.model.requests.map(({ purpose }) => purpose)).toEqual([
      "chat",
      "suggest",
      "debug",
      "preview",
    ]);
    const started = await join(world.services, study);
    expect(started.mode).toBe("live");
    await expect(setStatus(study, "pilot")).rejects.toThrow("A live study can only become closed.");
    await setStatus(study, "closed");
    await expect(enrol(study)).rejects.toThrow("has closed");
    expect((await advance(world.services, started)).stage).toBe("period:1");

    const { rows } = await admin.json(`/studies/${study}/log`);
    expect(rows.map(({ action, detail }) => detail.to ?? action)).toEqual([
      "closed",
      "live",
      "pilot",
      "version_saved",
    ]);
  });

  it.each([
    ["a blank in the consent form", { consent: "Write to [[contact address]]." }, "[[contact address]]"],
    [
      "the rehearsal model",
      { [`${ASSISTANT}.model.endpoint`]: "rehearsal" },
      "cannot use the rehearsal model",
    ],
    ["an endpoint that is not set", { [`${ASSISTANT}.model.endpoint`]: "lab" }, "INTERJECT_ENDPOINT_LAB_URL"],
    ["a gap in a return URL", { "recruitment.returnUrls.completed": "https://r.test/?p={{id}}" }, "{{id}}"],
  ])("is refused for %s, at the start and in a later edit", async (_, changes, cause) => {
    const study = await pilot(changes);
    await expect(setStatus(study, "live")).rejects.toThrow(cause);
    expect(await statusOf(study)).toBe("pilot");

    const live = await liveStudy("demo");
    await expect(save(live, changes)).rejects.toThrow(cause);
    expect((await admin.json(`/studies/${live}`)).version).toBe(1);
  });

  it("is refused for a task whose solution fails, at the start and in a later edit", async () => {
    const broken = { "solution.py": "def averages(:\n" };
    const study = await pilot();
    await save(study, CAPPED, broken);
    await expect(setStatus(study, "live")).rejects.toThrow(/grade-book\/solution.py fails.*SyntaxError/s);
    await expect(save(await liveStudy("demo"), {}, broken)).rejects.toThrow("SyntaxError");
  });

  it("is refused while the model fails, which bars an edit only if that changes the model", async () => {
    const study = await pilot();
    const live = await liveStudy("demo");
    world.model.script({ status: 401, error: { message: "Bad key" }, times: 9 });
    await expect(setStatus(study, "live")).rejects.toThrow(/gpt-6-luna, in suggest-preview: .*Bad key/);
    await expect(save(live, { [`${ASSISTANT}.model.name`]: "gpt-typo" })).rejects.toThrow("gpt-typo");
    expect(await save(live, { "recruitment.cap": 80 })).toMatchObject({ version: 2 });
  });

  it("is refused on a server with no model, and says how to connect one", async () => {
    const change = { status: "live", acceptWarnings: true };
    await expect(changeStatus({ ...world.services, env: {} }, await pilot(), change)).rejects.toThrow(
      /rehearsal model.*Set OPENAI_API_KEY/,
    );
  });

  it("needs its warnings accepted, and logs that they were", async () => {
    const study = await pilot();
    const goLive = (acceptWarnings) =>
      changeStatus(world.services, study, { status: "live", acceptWarnings });
    await expect(goLive(false)).rejects.toThrow("The tour's text");
    await goLive(true);
    const [entry] = (await admin.json(`/studies/${study}/log`)).rows;
    expect(entry.detail.warnings).toEqual(Array(3).fill(expect.stringContaining("The tour's text")));
  });

  it("reports each check, and makes a call that conditions share once", async () => {
    const study = await pilot({
      "conditions.chat": { assistant: { chat: { seesCode: true } } },
      "arms.second": { conditions: ["chat"] },
      "periods.0.tasksPerType": 1,
    });
    const { checks } = await admin.json(`/studies/${study}/checks`, { method: "POST" });
    expect(world.model.requests).toHaveLength(4);
    expect([checks.consent, checks.models, checks.tokens].map(worstVerdict)).toEqual(Array(3).fill("passed"));
    expect(checks.tokens[0].message).toMatch(/^About [\d.]+K tokens in \d+ calls a participant/);
    expect(checks.tasks.at(-1)).toEqual({
      verdict: "warning",
      message: expect.stringContaining("word-count"),
    });
  });

  it.each([
    ["suggest", "suggestions"],
    ["debug", "debugging help"],
    ["preview", "previews"],
    ["autocomplete", "completions"],
  ])("is refused if chat works and %s calls fail", async (purpose, feature) => {
    const study = await pilot({ [`${ASSISTANT}.autocomplete`]: {} });
    world.model.script({ purpose, status: 400, error: { message: "Only streaming is supported" } });
    await expect(setStatus(study, "live")).rejects.toThrow(new RegExp(`${feature} failed.*Only streaming`));
    expect(world.model.requests.at(-1).body.stream).toBeUndefined();
  });

  it("warns of an unusable reply, of reasoning, of active pilots and of the tour's debrief", async () => {
    const study = await pilot({ consent: "Our own form.", instructions: "Our own steps." });
    await enrol(study);
    world.model.script({ purpose: "preview", text: "<think>Hm.</think>Sorry, I cannot." });
    const { checks } = await admin.json(`/studies/${study}/checks`, { method: "POST" });
    expect(messagesWith("warning", [...checks.models, ...checks.pilots, ...checks.texts])).toEqual([
      expect.stringContaining("for previews was not in the expected format"),
      expect.stringContaining("reasons before it answers"),
      expect.stringContaining("1 pilot participant is still active"),
      expect.stringContaining("The tour's text is still in the debrief"),
    ]);
  });

  it.each([
    [19, /will retire gpt-6-luna on/],
    [-2, /retirement date for gpt-6-luna was/],
    [200, undefined],
    [null, undefined],
  ])("with a shutdown date %s days away, warns %s there and on the overview", async (days, message) => {
    const study = await pilot();
    const day = days && new Date(world.services.now() + days * 86_400_000).toISOString().slice(0, 10);
    world.model.listed.push(
      { id: "other", shutdown_date: "2001-01-01" },
      { id: "gpt-6-luna", shutdown_date: day },
    );
    const { checks } = await admin.json(`/studies/${study}/checks`, { method: "POST" });
    for (const findings of [checks.models, await admin.json(`/studies/${study}/retirements`)]) {
      expect(messagesWith("warning", findings)).toEqual(message ? [expect.stringMatching(message)] : []);
    }
  });

  it("never makes a version live that was saved while another was being checked", async () => {
    const study = await pilot();
    const probe = world.model.script({ hold: "start" });
    const goingLive = setStatus(study, "live");
    await probe.received;
    await save(study, { consent: "[[to do]]" });
    probe.release();
    await expect(goingLive).rejects.toThrow("Version 2 was saved after the checks began");
    expect(await statusOf(study)).toBe("pilot");
  });

  it("never saves an unchecked edit to a study that went live meanwhile", async () => {
    const study = await pilot();
    const confirm = await checkLiveEdit(world.services, await edited(study, { consent: "[[to do]]" }));
    await setStatus(study, "live");
    await expect(world.services.db.$transaction(confirm)).rejects.toThrow("has just gone live");
  });
});

it("changes nothing for those already in a live study when it is edited", async () => {
  const { services, model } = world;
  const study = await liveStudy("demo", { "recruitment.completionCode": "OLD" });
  const { tasks } = await studyVariant("demo");
  const pageOf = async () => openPage(createApiClient(routeFetch, headersOf(await join(services, study))));
  const earlier = await pageOf();
  const instructions = earlier.view.stage;

  const changes = {
    instructions: "New instructions.",
    "periods.0.minutes": 9,
    [`${ASSISTANT}.model.name`]: "new-model",
    [`${ASSISTANT}.suggestions.count`]: 1,
    survey: [{ id: "added", type: "text", text: "A new question" }],
    "recruitment.completionCode": "NEW",
  };
  const newTask = {
    "statement.md": "A new statement.",
    "solution.py": "ANSWER = 1\n",
    "tests.py": "import main\n\ndef test_answer():\n    assert main.ANSWER == 1\n",
    "task.yaml": "format: 1\ntitle: New title\n",
  };
  await saveVersion(services, await edited(study, changes, newTask));

  async function takePart(page) {
    const period = await page.advance();
    model.reset();
    const body = { attempt: page.attempt, reference: "b1", trigger: "request", code: "x = 1" };
    await page.api.send("/api/assistant/suggest", { body });
    page.replace(tasks["grade-book"]["solution.py"]);
    await page.handIn();
    await gradeNext(services);
    const { attempts } = await admin.json(`/participants/${page.view.participant}`);
    return {
      minutes: (period.deadline - services.now()) / 60_000,
      statement: period.attempt.statement.trim(),
      count: period.assistant.suggestions.count,
      model: model.requests[0].body.model,
      solved: attempts[0].score.passed === attempts[0].score.total,
      next: (await page.handIn("skip")).kind,
    };
  }
  expect(await earlier.refresh()).toEqual(instructions);
  const statement = tasks["grade-book"]["statement.md"].trim();
  expect(await takePart(earlier)).toEqual({
    minutes: 5,
    statement,
    count: 3,
    model: "gpt-6-luna",
    solved: true,
    next: "finish",
  });
  await earlier.flush();
  expect((await earlier.advance()).completionCode).toBe("OLD");

  while (await gradeNext(services));
  expect(await takePart(await pageOf())).toEqual({
    minutes: 9,
    statement: "A new statement.",
    count: 1,
    model: "new-model",
    solved: false,
    next: "survey",
  });
});

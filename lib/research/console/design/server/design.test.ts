import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import { createApiClient } from "@/lib/base/shared/api-client";
import { linesOf } from "@/lib/base/shared/json-lines";
import { joinAndStart, seedStudy, studyVariant } from "@/lib/definitions/study/server/study.fixture";
import { gradeNext } from "@/lib/participant/grading/server/grade-next";
import { handInAttempt } from "@/lib/participant/progress/server/hand-in-attempt";
import { consoleUnderTest } from "../../shared/server/console.fixture";
import { prepareVersion } from "../../versions/server/save-version";
import { describeEndpoint } from "./describe-endpoint";

const world = consoleUnderTest();
const { admin } = world;
const demo = () => seedStudy(world.services, { base: "demo" });

async function saveEdit(study: string, change) {
  const { files, version } = await admin.json(`/studies/${study}`);
  change(files);
  await admin.send("/studies", { body: { ...files, basedOn: version } });
}

test("each save is a version that keeps its files and its participants", async () => {
  const study = await demo();
  const { files } = await admin.json(`/studies/${study}`);
  await joinAndStart(world.services, study);
  await saveEdit(study, (draft) => (draft.yaml += "# Später\n"));

  expect(
    (await admin.json(`/studies/${study}/versions`)).versions.map(({ number, participants }) => [
      number,
      participants,
    ]),
  ).toEqual([
    [2, {}],
    [1, { pilot: 1 }],
  ]);
  expect(await admin.json(`/studies/${study}/versions/1`)).toEqual(files);
  const zip = unzipSync(
    new Uint8Array(await (await admin.send(`/studies/${study}/versions/2/zip`)).arrayBuffer()),
  );
  expect(strFromU8(zip["study.yaml"])).toBe(`${files.yaml}# Später\n`);
  expect(strFromU8(zip["tasks/word-count/tests.py"])).toBe(files.tasks["word-count"]["tests.py"]);
  for (const version of ["3", "first", "99999999999"]) {
    await expect(admin.json(`/studies/${study}/versions/${version}`)).rejects.toMatchObject({
      code: "not_found",
    });
  }
});

test("a regrade scores by the corrected test, and the earlier score stays", async () => {
  const { services } = world;
  const study = await demo();
  const participant = await joinAndStart(services, study);
  const { files } = await admin.json(`/studies/${study}`);
  const code = files.tasks["grade-book"]["solution.py"];
  await handInAttempt(services, participant, {
    attempt: participant.attemptId,
    stream: participant.stream,
    action: "submit",
    code,
  });
  while (await gradeNext(services));
  const scores = () => admin.json(`/studies/${study}/tasks/grade-book/scores`);

  await saveEdit(study, ({ tasks }) => (tasks["grade-book"]["statement.md"] += "Take care.\n"));
  expect(await scores()).toEqual({ attempts: 1, outdated: 0, waiting: 0, failed: 0, changed: [] });
  await saveEdit(
    study,
    ({ tasks }) => (tasks["grade-book"]["tests.py"] += "\n\ndef test_best_more():\n    main.more()\n"),
  );
  expect(await scores()).toMatchObject({ outdated: 1 });

  expect(await admin.json(`/studies/${study}/tasks/grade-book/regrade`, { method: "POST" })).toEqual({
    queued: 1,
  });
  expect(await scores()).toMatchObject({ outdated: 0, waiting: 1 });
  while (await gradeNext(services));
  expect(await scores()).toMatchObject({
    waiting: 0,
    changed: [
      {
        participant: participant.id,
        scores: [
          { version: 1, passed: 4, total: 4 },
          { version: 3, passed: 4, total: 5 },
        ],
      },
    ],
  });
});

test("a preview is one condition and one task, under a cookie of its own", async () => {
  const study = await seedStudy(world.services, { status: "draft" });
  const open = (condition: string) =>
    admin.send(`/studies/${study}/preview`, { body: { condition, task: "sales" } });
  expect((await open("persistent")).headers.get("set-cookie")).toMatch(`interject_preview_${study}=`);
  await expect(open("absent")).rejects.toThrow("absent");
  const attempts = await world.services.db.attempt.findMany({
    where: { participant: { studyId: study } },
    include: { participant: true },
  });
  expect(attempts).toMatchObject([
    { condition: "persistent", task: "sales", participant: { mode: "preview" } },
  ]);
});

test("a draft is deleted with its previews, unless a person has taken part", async () => {
  const { db } = world.services;
  const [draft, piloted] = [await seedStudy(world.services, { base: "demo", status: "draft" }), await demo()];
  await admin.send(`/studies/${draft}/preview`, {
    body: { condition: "suggest-preview", task: "word-count" },
  });
  const remove = (study: string) => admin.send(`/studies/${study}`, { method: "DELETE" });
  await expect(remove(piloted)).rejects.toMatchObject({ code: "conflict" });
  await joinAndStart(world.services, piloted);
  await db.study.update({ where: { id: piloted }, data: { status: "draft" } });
  await expect(remove(piloted)).rejects.toMatchObject({ code: "conflict" });
  await remove(draft);
  expect(await db.study.findMany({ where: { id: { in: [draft, piloted] } } })).toMatchObject([
    { id: piloted },
  ]);
  await expect(remove(draft)).rejects.toMatchObject({ code: "not_found" });
});

test("an import of a file that is no list of tasks ends with the cause", async () => {
  const response = await admin.send("/tasks/import", {
    body: { file: "people.csv", text: "email\na@example.org\n" },
  });
  const lines = [];
  for await (const line of linesOf(response.body)) lines.push(JSON.parse(line));
  expect(lines).toEqual([{ error: expect.stringMatching(/people\.csv.*task_description/s) }]);
});

test("a study's own URL is called with no key, and the paired one with its key", async () => {
  const { model, services } = world;
  services.env.OPENAI_API_KEY = "sk-of-the-operator";
  for (const endpoint of ["default", model.url, `${model.url}/elsewhere`]) {
    expect(await admin.json("/endpoints/probe", { body: { endpoint } })).toMatchObject({ ok: true });
  }
  expect(model.requests.map(({ headers }) => headers.authorization)).toEqual([
    "Bearer sk-of-the-operator",
    "Bearer sk-of-the-operator",
    undefined,
  ]);
  const stranger = createApiClient(routeFetch).json("/api/admin/endpoints/probe", {
    body: { endpoint: model.url },
  });
  await expect(stranger).rejects.toMatchObject({ code: "unauthenticated" });
});

test.each([
  ["default", "rehearsal", "set OPENAI_API_KEY"],
  ["lab", "paired", "http://127.0.0.1:1, with the API key"],
  ["http://127.0.0.1:1/other", "keyless", "with no key"],
  ["lap", "unknown", 'Did you mean "lab"?'],
  ["http://", "unknown", "must be an address"],
])("the form is told that the endpoint %s is %s, and no secret", (endpoint, kind, words) => {
  const env = {
    INTERJECT_ENDPOINT_LAB_URL: "http://127.0.0.1:1/secret",
    INTERJECT_ENDPOINT_LAB_KEY: "secret",
  };
  const status = describeEndpoint(endpoint, env);
  expect(status).toEqual({
    kind,
    message: expect.stringContaining(words),
    names: ["default", "lab", "rehearsal"],
  });
  expect(JSON.stringify(status)).not.toContain("secret");
});

test("an arm cannot be renamed once it has live participants, even after the study closes", async () => {
  const { services } = world;
  const study = await world.liveStudy("demo");
  const renameArm = (from, to) => (files) => (files.yaml = files.yaml.replace(`  ${from}: {`, `  ${to}: {`));
  await saveEdit(study, renameArm("tour", "first"));
  await joinAndStart(services, study);
  const refusal = 'The arm "first" cannot be renamed to "second"';
  await expect(saveEdit(study, renameArm("first", "second"))).rejects.toThrow(refusal);

  await admin.send(`/studies/${study}/status`, { method: "PUT", body: { status: "closed" } });
  const { files } = await admin.json(`/studies/${study}`);
  renameArm("first", "second")(files);
  await expect(admin.send("/studies", { body: files })).rejects.toThrow(refusal);
  expect(await admin.json("/studies", { body: { ...files, dryRun: true } })).toEqual({
    problems: [expect.stringContaining(refusal)],
    warnings: [],
  });
  expect((await admin.json(`/studies/${study}`)).version).toBe(2);
});

test("a screening rule is refused when it is empty, and warned about after the tasks", async () => {
  const ask = (screen) => [{ id: "adult", type: "single", text: "Adult?", options: ["Yes", "No"], screen }];
  const { yaml, tasks } = await studyVariant("demo", { survey: ask({ oneOf: ["Yes"] }) });
  expect((await admin.json("/studies", { body: { yaml, tasks } })).warnings).toEqual([
    expect.stringContaining("no completion code"),
  ]);
  const empty = await studyVariant("demo", { screening: ask({}) });
  await expect(admin.send("/studies", { body: empty })).rejects.toThrow('rule of "adult" is empty');
});

test("a version that an earlier release stored with an empty rule still runs", async () => {
  const { services } = world;
  const screening = [{ id: "adult", type: "single", text: "Adult?", options: ["Yes", "No"], screen: {} }];
  const { id, yaml, tasks } = await studyVariant("demo", { screening });
  await services.db.$transaction(prepareVersion(services, { yaml, tasks, firstStatus: "live" }));
  expect((await admin.json(`/studies/${id}`)).study.screening[0].screen).toEqual({});
  expect((await joinAndStart(services, id)).stage).toBe("period:1");
});

import { afterAll, expect, test } from "vitest";
import { testServices } from "@/lib/base/services/services.fixture";
import { seedStudy } from "@/lib/definitions/study/server/study.fixture";
import { serverOf } from "@/lib/research/backup/server/backup.fixture";
import { ask, bearer, newMember } from "@/lib/research/console/accounts/server/accounts.fixture";
import { researcherOf } from "@/lib/research/export/server/export.fixture";
import { simulate } from "@/lib/research/simulate/simulate";
import { timed } from "../coding.fixture";
import { codingOn, VARIABLES } from "./coded-study.fixture";

const services = await testServices();
afterAll(() => services.close());
const { codedStudy, person, report } = codingOn(services);

test("a coder's work outlives their role and their account, and goes with the study", async () => {
  const { studyId } = await codedStudy(1);
  serverOf(services);
  const owner = bearer(services.adminToken);
  const { id: account, session } = await newMember(services, studyId, "coder", "Leaver");
  const items = `/studies/${studyId}/coding/items`;
  const { id } = (await ask(`POST ${items}`, session, { variable: "stuck", mode: "pilot" })).body;
  const answer = { revision: 0, marks: timed(["yes", 3]), note: "", finished: true };
  await ask(`PUT ${items}/${id}`, session, answer);
  for (const path of [`/studies/${studyId}/team/members`, "/people"])
    expect((await ask(`DELETE ${path}/${account}`, owner)).status).toBe(200);
  expect((await ask(`GET ${items}/${id}`, session)).status).toBe(401);
  expect((await report(studyId)).coding[2].groups[0].means[0].mean).toBe(1);
  expect((await ask(`GET /studies/${studyId}/coding/progress?mode=pilot`, owner)).body.coders).toEqual([
    { id: "coder-1", name: "Leaver", finished: 1 },
  ]);

  const { db } = services;
  await db.participant.updateMany({ where: { studyId }, data: { mode: "bot" } });
  await db.study.update({ where: { id: studyId }, data: { status: "draft" } });
  await ask(`DELETE /studies/${studyId}`, owner);
  expect([await db.coder.count({ where: { studyId } }), await db.coding.count({ where: { id } })]).toEqual([
    0, 0,
  ]);
});

test("nothing that a coder can fetch about a bot names it, its arm, its model, its score or a draw", async () => {
  const assistant = {
    model: { name: "secret-model" },
    suggestions: { randomise: { probability: 0.5 } },
    preview: true,
  };
  const changes = {
    conditions: { "secret-condition": { label: "Secret label", assistant } },
    arms: { "secret-arm": { conditions: ["secret-condition"] } },
    periods: [{ minutes: 4, tasksPerType: 1 }],
    "tasks.submit": { feedback: "count" },
    coding: { variables: { ...VARIABLES, state: { ...VARIABLES.state, coders: 2 } } },
  };
  const study = await seedStudy(services, { base: "demo", changes });
  const { transport, token } = serverOf(services);
  await simulate(transport, { study, token, participants: 2 });
  const api = (path, options?) => researcherOf(services).json(`/api/admin${path}`, options);
  const attempts = (await api(`/attempts?study=${study}`)).rows;
  const whole = JSON.stringify(await Promise.all(attempts.map(({ id }) => api(`/attempts/${id}`))));
  for (const { id } of attempts)
    await api(`/attempts/${id}/labels`, { body: { at: 0, action: "draft", note: "secret" } });
  const other = person(study, "Secret coder", { mode: "bot" });
  await other.save(await other.next("state"), { marks: timed(["reading", 1, 2]), note: "secret" });

  const { session } = await newMember(services, study, "coder");
  const asCoder = async (route, body?) => (await ask(route, session, body)).body;
  const items = `/studies/${study}/coding/items`;
  const fetched = [await asCoder(`GET /studies/${study}/coding`)];
  for (const variable of Object.keys(VARIABLES)) {
    for (let count = 0, id: string; count < attempts.length; count++) {
      ({ id } = await asCoder(`POST ${items}`, { variable, mode: "bot", after: id }));
      if (id) fetched.push(await asCoder(`GET ${items}/${id}`));
    }
  }
  expect(fetched.length).toBeGreaterThan(6);
  const everything = JSON.stringify([fetched, await asCoder("GET /studies"), await asCoder("GET /progress")]);
  const hidden = [
    ...[
      /secret/i,
      /"passed":/,
      /"draw":/,
      /"type":"model_called"/,
      /(All|\d+ of \d+) (hidden )?tests/,
      /:1\d{12}\b/,
    ],
    ...attempts.map(({ participantId }) => new RegExp(participantId)),
  ];
  for (const pattern of hidden) {
    expect(whole).toMatch(pattern);
    expect(everything).not.toMatch(pattern);
  }
  expect(fetched.slice(1).flatMap(({ answer }) => answer.marks.filter(({ code }) => code))).toEqual([]);
});

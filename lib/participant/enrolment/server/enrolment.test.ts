import { randomUUID } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import type { Participant } from "@/lib/base/db/database";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import { testServices } from "@/lib/base/services/services.fixture";
import {
  advance,
  consent,
  ELIGIBLE,
  headersOf,
  join,
  seedStudy,
  studyVariant,
} from "@/lib/definitions/study/server/study.fixture";
import { endParticipation } from "@/lib/participant/progress/server/end-participation";
import { refillPlaces } from "@/lib/participant/progress/server/sweep";
import { viewSession } from "@/lib/participant/progress/server/view-session";
import { saveVersion } from "@/lib/research/console/versions/server/save-version";
import { enrolParticipant } from "./enrol-participant";
import { MINUTE, pageOf } from "./page.fixture";
import { viewEntry } from "./view-entry";

// No model is called: the setting only lets a study be live.
const services = await testServices({ env: { OPENAI_BASE_URL: "http://127.0.0.1:9/v1" } });
afterAll(() => services.close());
const { db } = services;

const together = <Result>(count: number, work: () => Promise<Result>) =>
  Promise.all(Array.from({ length: count }, work));
const enrol = (body: object, headers = {}) =>
  routeFetch("/api/enrol", { method: "POST", headers, body: JSON.stringify({ key: randomUUID(), ...body }) });
const saveAgain = async (changes: Record<string, unknown>) =>
  saveVersion(services, await studyVariant("need-help", changes));

/** How many share each combination of their first choices, smallest group first. */
function groupSizes(people: Participant[], depth: number) {
  const keys = people.map(({ cell }) => cell.slice(0, depth).join());
  return [...new Set(keys)].map((key) => keys.filter((other) => other === key).length).sort((a, b) => a - b);
}

test("sixty who join at once are balanced", async () => {
  const study = await seedStudy(services);
  const consented = await together(60, () => consent(services, study));
  const people = await Promise.all(consented.map((one) => advance(services, one, { answers: ELIGIBLE })));
  expect(groupSizes(people, 1)).toEqual([20, 20, 20]);
  expect(groupSizes(people, 2)).toEqual(Array(6).fill(10));
  expect(groupSizes(people, 3)).toEqual(Array(12).fill(5));
  expect(groupSizes(people, 5)).toEqual([...Array(36).fill(1), ...Array(12).fill(2)]);
  expect(await db.attempt.count({ where: { participant: { studyId: study } } })).toBe(240);
});

test("when one arm of thirty walks away, newcomers refill it", async () => {
  const study = await seedStudy(services, { status: "live", changes: { "recruitment.cap": 30 } });
  const people = await together(30, () => join(services, study));
  await expect(join(services, study)).rejects.toThrow("All places in this study are taken");

  services.advance(59 * MINUTE);
  for (const one of people.filter(({ arm }) => arm !== "suggest")) await pageOf(services, one);
  services.advance(2 * MINUTE);
  await refillPlaces(services, 0);

  const newcomers = await together(10, () => join(services, study));
  expect(newcomers.map(({ arm }) => arm)).toEqual(Array(10).fill("suggest"));
  expect(await db.participant.count({ where: { studyId: study, status: "dropped_out" } })).toBe(10);
});

test("the cap holds when more pass screening at once than there are places, and the rest are told", async () => {
  const study = await seedStudy(services, { status: "live", changes: { "recruitment.cap": 3 } });
  const consented = await together(8, () => consent(services, study));
  const people = await Promise.all(consented.map((one) => advance(services, one, { answers: ELIGIBLE })));
  const left = people.filter(({ arm }) => arm === null);
  expect(left).toHaveLength(5);
  expect((await viewSession(services, left[0])).stage).toMatchObject({
    outcome: "full",
    completionCode: null,
  });

  await endParticipation(services, people.filter(({ arm }) => arm !== null)[0], "withdrawn");
  expect((await join(services, study)).arm).not.toBeNull();
});

test("the same seed gives the same plans, and bots leave people's plans alone", async () => {
  async function plans(seed: number, bots: boolean) {
    const study = await seedStudy(services, { changes: { seed, screening: [] } });
    const cells = [];
    for (let count = 0; count < 4; count++) {
      if (bots)
        await enrolParticipant(services, {
          study,
          parameters: {},
          key: randomUUID(),
          bot: { rehearsal: true },
        });
      cells.push((await join(services, study)).cell);
    }
    return cells;
  }
  const first = await plans(1, false);
  expect(await plans(1, true)).toEqual(first);
  expect(await plans(2, false)).not.toEqual(first);
});

test("whoever fails screening stays out after a reload, a second try and reopening the link", async () => {
  const study = await seedStudy(services, { status: "live", changes: { "recruitment.idParameter": "PID" } });
  const person = await consent(services, study, { PID: "abc" });
  await advance(services, person, { answers: { ...ELIGIBLE, adult: "No" } });

  const out = { kind: "ended", outcome: "screened_out", completionCode: null };
  const reloaded = await pageOf(services, person);
  expect(reloaded.view.stage).toMatchObject(out);
  const retried = await advance(services, { ...person, stream: reloaded.stream }, { answers: ELIGIBLE });
  expect(retried).toMatchObject({ status: "screened_out", arm: null });
  const withCookie = await enrol({ study, parameters: { PID: "abc" } }, headersOf(person));
  expect((await withCookie.json()).stage).toMatchObject(out);
  const elsewhere = await enrol({ study, parameters: { pid: "ABC " } });
  expect([elsewhere.status, elsewhere.headers.get("set-cookie")]).toEqual([403, null]);
});

test("five visits to a personal link take no place, and consent uses it up once", async () => {
  const changes = { "recruitment.access": "invitation", "recruitment.cap": 5 };
  const studyId = await seedStudy(services, { status: "live", changes });
  await db.invitation.create({ data: { token: "t1", studyId, label: "Ada", createdAt: new Date() } });
  const parameters = { invite: "t1" };
  const visits = await together(5, () => viewEntry(services, { studyId, parameters, known: null }));
  expect(visits.map(({ kind }) => kind)).toEqual(Array(5).fill("consent"));
  expect(await db.participant.count({ where: { studyId } })).toBe(0);

  expect((await enrol({ study: studyId, parameters: { invite: "t2" } })).status).toBe(403);
  const replies = await together(3, () => enrol({ study: studyId, parameters }));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 403, 403]);
  expect(await db.participant.findMany({ where: { studyId } })).toMatchObject([{ deadline: null }]);
});

test("a repeated consent enrols once", async () => {
  const study = await seedStudy(services);
  const key = randomUUID();
  const replies = await together(4, () => enrol({ study, key }));
  expect(new Set(replies.map(({ headers }) => headers.get("set-cookie"))).size).toBe(1);
  expect(await db.participant.count({ where: { studyId: study } })).toBe(1);
});

test("on a shared computer, a link with another id starts another person", async () => {
  const study = await seedStudy(services, { status: "live", changes: { "recruitment.idParameter": "PID" } });
  const first = await join(services, study, { PID: "one" });
  const second = await (await enrol({ study, parameters: { PID: "two" } }, headersOf(first))).json();
  expect(second).toMatchObject({
    stage: { id: "screening" },
    participant: expect.not.stringMatching(first.id),
  });
  await expect(join(services, study)).rejects.toThrow("does not include your participant");
});

test("one browser cannot take place after place, but people who finish can share it", async () => {
  const study = await seedStudy(services, { status: "live", changes: { "recruitment.idParameter": "PID" } });
  let headers = {};
  async function enrolAgain(status?: "completed") {
    const response = await enrol({ study, parameters: { PID: randomUUID() } }, headers);
    const { participant: id } = await response.json();
    if (id) headers = headersOf(await db.participant.update({ where: { id }, data: { status } }));
    return response.status;
  }
  for (let person = 0; person < 5; person++) expect(await enrolAgain("completed")).toBe(200);
  expect([await enrolAgain(), await enrolAgain(), await enrolAgain(), await enrolAgain()]).toEqual([
    200, 200, 200, 403,
  ]);
  expect((await enrol({ study, parameters: { PID: "another browser" } })).status).toBe(200);
  services.advance(60 * MINUTE);
  expect(await enrolAgain()).toBe(200);
});

test.each([
  ["draft", "has not opened"],
  ["closed", "has closed"],
] as const)("a %s study takes nobody", async (status, message) => {
  await expect(join(services, await seedStudy(services, { status }))).rejects.toThrow(message);
});

test("a live study takes nobody while its model is not connected", async () => {
  const study = await seedStudy(services, { status: "live" });
  await expect(join({ ...services, env: {} }, study)).rejects.toThrow("assistant is not connected");
});

test("a participant stays on the version they started on", async () => {
  const id = await seedStudy(services);
  const early = await join(services, id);
  expect(await saveAgain({ id })).toMatchObject({ version: 1, changed: false });
  expect(await saveAgain({ id, "periods.0.minutes": 7 })).toMatchObject({ version: 2, changed: true });
  expect((await viewSession(services, early)).stage).toMatchObject({ minutes: 20 });
  expect((await viewSession(services, await join(services, id))).stage).toMatchObject({ minutes: 7 });
});

test("consent to a form that has since changed is not recorded", async () => {
  const id = await seedStudy(services);
  await saveAgain({ id, consent: "Other terms." });
  expect((await enrol({ study: id, version: 1 })).status).toBe(409);
  expect((await enrol({ study: id, version: 2 })).status).toBe(200);
});

import { expect, it } from "vitest";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import { createApiClient } from "@/lib/base/shared/api-client";
import { advance, consent, ELIGIBLE, headersOf, join } from "@/lib/definitions/study/server/study.fixture";
import { viewEntry } from "@/lib/participant/enrolment/server/view-entry";
import { refillPlaces } from "@/lib/participant/progress/server/sweep";
import { PARTICIPANT_HEADER } from "@/lib/participant/protocol/participant-api";
import { attrition, placesHeld } from "../../overview/overview";
import { tablesMentioning } from "../../participants/server/erasure.fixture";
import { consoleUnderTest } from "../../shared/server/console.fixture";

const world = consoleUnderTest();
const { admin, liveStudy, enrol } = world;
const PROLIFIC = { "recruitment.idParameter": "PROLIFIC_PID" };
const open = (studyId, parameters = {}, known = null) =>
  viewEntry(world.services, { studyId, parameters, known });
const upload = (study, text, options = {}) =>
  admin.json(`/studies/${study}/invitations`, { body: { file: "list.csv", text, ...options } });
const download = async (study) => (await admin.send(`/studies/${study}/invitations/links`)).text();
const links = async (study, query = "") => (await admin.json(`/studies/${study}/invitations${query}`)).rows;

it("refills an arm that walks away, and shows the attrition by arm", async () => {
  const { services } = world;
  const study = await liveStudy("need-help", { "recruitment.cap": 30, "recruitment.dropOutMinutes": 15 });
  const joinAtOnce = (count) => Promise.all(Array.from({ length: count }, () => join(services, study)));
  const first = await joinAtOnce(30);
  expect((await admin.json(`/studies/${study}/overview`)).arms.map(placesHeld)).toEqual([10, 10, 10]);
  expect(await open(study)).toMatchObject({ kind: "refused", reason: expect.stringContaining("taken") });

  services.advance(14 * 60_000);
  for (const stayer of first.filter(({ arm }) => arm !== "persistent")) await advance(services, stayer);
  await refillPlaces(services, 0);
  expect((await open(study)).kind).toBe("refused");
  services.advance(2 * 60_000);
  await refillPlaces(services, 0);

  expect((await joinAtOnce(10)).map(({ arm }) => arm)).toEqual(Array(10).fill("persistent"));
  const { arms } = await admin.json(`/studies/${study}/overview`);
  expect(arms.map((arm) => [arm.arm, placesHeld(arm), attrition(arm)])).toEqual([
    ["suggest", 10, 0],
    ["suggest-preview", 10, 0],
    ["persistent", 10, 0.5],
  ]);
  const leaver = first.find(({ arm }) => arm === "persistent");
  const record = await admin.json(`/participants/${leaver.id}`);
  expect(record.status).toBe("dropped_out");
  expect(record.answers).toHaveLength(4);
});

it("keeps someone who was screened out from coming back", async () => {
  const { services } = world;
  const study = await liveStudy("need-help", {
    ...PROLIFIC,
    "recruitment.returnUrls.screenedOut": "https://recruiter.test/out?who={{id}}",
  });
  const link = { PROLIFIC_PID: "Ab12" };
  const screening = await consent(services, study, link);
  await advance(services, screening, { answers: { ...ELIGIBLE, adult: "No" } });
  const out = { kind: "ended", outcome: "screened_out", returnUrl: "https://recruiter.test/out?who=Ab12" };

  const browser = createApiClient(routeFetch, headersOf(screening));
  const reloaded = await browser.json("/api/session/streams", { body: {} });
  expect(reloaded.view.stage).toMatchObject(out);
  const betterAnswers = { stage: "screening", stream: reloaded.stream, answers: ELIGIBLE };
  expect((await browser.json("/api/session/advance", { body: betterAnswers })).stage).toMatchObject(out);
  expect((await enrol(study, link, headersOf(screening))).stage).toMatchObject(out);
  await expect(browser.send("/api/session", { method: "DELETE" })).rejects.toThrow("take part once");
  await expect(enrol(study, link)).rejects.toThrow("take part only once");
  expect(await services.db.participant.count({ where: { studyId: study } })).toBe(1);
});

it("takes no place and uses up no personal link when a link is only opened", async () => {
  const study = await liveStudy("demo", { "recruitment.access": "invitation", "recruitment.cap": 1 });
  await upload(study, "ada@example.org");
  const [{ token: invite }] = await links(study);
  for (let visit = 0; visit < 5; visit++) expect((await open(study, { invite })).kind).toBe("consent");
  expect((await admin.json(`/studies/${study}/overview`)).modes).toEqual({});
  expect((await links(study))[0].status).toBeNull();
  expect((await enrol(study, { invite })).stage.kind).toBe("instructions");
  expect((await links(study))[0].status).toBe("active");
});

it("lets an id take part once, however it is spelt and however fast it asks", async () => {
  const study = await liveStudy("demo", PROLIFIC);
  const spellings = ["5f3a", "5F3A", " 5f3a ", "5f3a", "5f3A"];
  const tries = await Promise.allSettled(spellings.map((id) => enrol(study, { prolific_pid: id })));
  expect(tries.flatMap((result) => result.reason?.code ?? [])).toEqual(Array(4).fill("forbidden"));
  await expect(enrol(study, { PROLIFIC_PID: "{{%PROLIFIC_PID%}}" })).rejects.toThrow(
    "does not include your participant",
  );
  expect((await admin.json(`/studies/${study}/overview`)).modes).toEqual({ live: 1 });
});

it("opens nothing to someone who knows a recruitment id or a pseudonym", async () => {
  const study = await liveStudy("demo", PROLIFIC);
  const link = { PROLIFIC_PID: "5f3a" };
  const { id } = await join(world.services, study, link);
  const entry = await open(study, link);
  expect(entry.kind).toBe("refused");
  expect(JSON.stringify(entry)).not.toContain(id);

  const other = await join(world.services, study, { PROLIFIC_PID: "other" });
  expect((await open(study, link, other)).kind).toBe("refused");
  const stranger = createApiClient(routeFetch, { ...headersOf(other), [PARTICIPANT_HEADER]: id });
  const refused = { code: "unauthenticated" };
  await expect(stranger.send("/api/session")).rejects.toMatchObject(refused);
  await expect(stranger.send(`/api/admin/participants/${id}`)).rejects.toMatchObject(refused);
  for (const token of ["5f3a", id, `${id}.5f3a`]) {
    await expect(stranger.send("/api/resume", { body: { token } })).rejects.toMatchObject(refused);
  }

  const { path } = await admin.json(`/participants/${id}/resume-link`, { method: "POST" });
  const token = path.replace(`/s/${study}#resume=`, "");
  expect(await stranger.json("/api/resume", { body: { token } })).toEqual({ participant: id });
});

it("admits each personal link once, and no link that was revoked", async () => {
  const study = await liveStudy("demo", { "recruitment.access": "invitation" });
  expect(await upload(study, "Name;E-mail\nA;ada@example.org\nB;bo@example.org\nA;ADA@example.org")).toEqual({
    added: 2,
    known: 0,
    repeats: 1,
    column: "e_mail",
  });
  const [ada, bo] = await links(study);
  expect(await upload(study, "Bo@Example.org\ncy_1@example.org")).toMatchObject({ added: 1, known: 1 });
  expect(await links(study, "?search=BO@")).toEqual([bo]);
  expect(await links(study, "?search=_")).toMatchObject([{ label: "cy_1@example.org" }]);

  await expect(enrol(study)).rejects.toThrow("needs a personal link");
  await enrol(study, { invite: ada.token });
  await expect(enrol(study, { invite: ada.token })).rejects.toThrow("used already");
  const revoke = (token = "") => admin.json(`/studies/${study}/invitations${token}`, { method: "DELETE" });
  await expect(revoke(`/${ada.token}`)).rejects.toThrow("has been used");
  await revoke(`/${bo.token}`);
  await expect(enrol(study, { invite: bo.token })).rejects.toThrow("This link is not valid");
  expect(await revoke()).toEqual({ revoked: 1 });
  expect(await links(study)).toEqual([{ ...ada, status: "active" }]);
});

it("adds nobody from a list that has a fault", async () => {
  const study = await liveStudy("demo");
  await expect(upload(study, "id,name\n7,Ada\n,Bo")).rejects.toThrow("list.csv: row 3 has no id.");
  expect(await links(study)).toEqual([]);
});

it("gives the links as a table in which a label stays text", async () => {
  const study = await liveStudy("demo");
  await upload(study, "=1+1\n{Zoë\\}");
  const table = await download(study);
  const tokens = Object.fromEntries((await links(study)).map(({ label, token }) => [label, token]));
  const [header, ...rows] = table.trim().split("\n");
  expect(header).toBe("label,link,status");
  expect(rows.sort()).toEqual([
    `'=1+1,http://localhost/s/${study}?invite=${tokens["=1+1"]},unused`,
    `{Zoë\\},http://localhost/s/${study}?invite=${tokens["{Zoë\\}"]},unused`,
  ]);
});

const MONDAY = "ID,Name,Email\n1,Ada,ada@example.org\n2,Bo,bo@example.org";
const TUESDAY =
  "ID;Name;E-mail;Status\n1;Cy;cy@example.org;Guest\n2;Di;di@example.org;\n3;Ed;ed@example.org;";

it("names the clash when a second list also counts from 1, and takes it by another column", async () => {
  const study = await liveStudy("demo");
  await upload(study, MONDAY);
  const clash =
    'Row 2: the id "1" is Cy, cy@example.org, Guest here, but Ada, ada@example.org in an earlier list.';
  await expect(upload(study, TUESDAY)).rejects.toThrow(clash);
  expect((await upload(study, TUESDAY, { dryRun: true })).clashes).toHaveLength(2);
  expect(await links(study)).toHaveLength(2);

  expect(await upload(study, TUESDAY, { idColumn: "E-mail" })).toMatchObject({ added: 3, known: 0 });
  const table = await download(study);
  expect(
    table
      .replace(/http[^,]+/g, "LINK")
      .trim()
      .split("\n"),
  ).toEqual([
    "label,link,status,ID,Name,Email,Status (list)",
    "1,LINK,unused,1,Ada,ada@example.org,",
    "2,LINK,unused,2,Bo,bo@example.org,",
    "cy@example.org,LINK,unused,1,Cy,cy@example.org,Guest",
    "di@example.org,LINK,unused,2,Di,di@example.org,",
    "ed@example.org,LINK,unused,3,Ed,ed@example.org,",
  ]);
  expect(await upload(study, table)).toMatchObject({ added: 0, known: 5 });
  expect(await download(study)).toBe(table);
});

it("corrects someone's details under the same link, once told that it is the same person", async () => {
  const study = await liveStudy("demo");
  await upload(study, MONDAY);
  const before = await download(study);
  await upload(study, "ID,Email\n2,bo@example.com", { samePeople: true });
  expect(await download(study)).toBe(before.replace("bo@example.org", "bo@example.com"));
});

it("erases a person's columns with them, or with their unused link", async () => {
  const study = await liveStudy("demo");
  await upload(study, "ID,Name\n1,Quillon\n2,Xanthippe");
  const traces = () => tablesMentioning(world.services.db, ["Quillon", "Xanthippe"]);
  const { id } = await join(world.services, study, { invite: (await links(study))[0].token });
  expect(await traces()).toEqual(["Invitation"]);
  await admin.send(`/participants/${id}`, { method: "DELETE" });
  await admin.send(`/studies/${study}/invitations`, { method: "DELETE" });
  expect(await traces()).toEqual([]);
});

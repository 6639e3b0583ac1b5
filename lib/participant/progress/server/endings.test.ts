import { afterAll, expect, test } from "vitest";
import type { Participant } from "@/lib/base/db/database";
import { testServices } from "@/lib/base/services/services.fixture";
import { advance, consent, ELIGIBLE, join, seedStudy } from "@/lib/definitions/study/server/study.fixture";
import { MINUTE, pageOf, startWorking } from "@/lib/participant/enrolment/server/page.fixture";
import { viewEntry } from "@/lib/participant/enrolment/server/view-entry";
import { endParticipation } from "./end-participation";
import { viewSession } from "./view-session";

// No model is called: the setting only lets a study be live.
const services = await testServices({ env: { OPENAI_BASE_URL: "http://127.0.0.1:9/v1" } });
afterAll(() => services.close());
const { db } = services;

const liveStudy = (recruitment: object, base = "need-help") =>
  seedStudy(services, { base, status: "live", changes: { recruitment } });
const visit = (studyId: string, parameters = {}, known: Participant | null = null) =>
  viewEntry(services, { studyId, parameters, known });
const invite = (studyId: string, token: string, label: string) =>
  db.invitation.create({ data: { token, studyId, label, createdAt: new Date() } });

async function complete(person: Participant) {
  const page = await pageOf(services, person);
  await page.advance();
  await page.handIn();
  await page.handIn();
  await page.flush();
  return page.advance();
}

const PROLIFIC = "https://app.prolific.com/submissions";
const SONA = "https://uni.sona-systems.com/";
const paid = { completed: `${PROLIFIC}/complete?cc={{code}}` };

test.each([
  { idParameter: "PROLIFIC_PID", returnUrls: paid, ended: () => PROLIFIC, service: PROLIFIC },
  {
    idParameter: "survey_code",
    returnUrls: { completed: `${SONA}webstudy_credit.aspx?credit_token=secret&survey_code={{id}}` },
    ended: () => SONA,
    service: SONA,
  },
  {
    idParameter: "PROLIFIC_PID",
    returnUrls: { ...paid, incomplete: "https://example.org/left?id={{id}}" },
    ended: (id: string) => `https://example.org/left?id=${id}`,
    service: PROLIFIC,
  },
  { idParameter: "PID", returnUrls: { completed: "https://example.org/" }, ended: () => null, service: null },
])(
  "every ending short of finishing has the right way back: %j",
  async ({ ended, service, ...recruitment }) => {
    const study = await liveStudy({ ...recruitment, cap: 1 });
    const link = (id: string) => ({ [recruitment.idParameter]: id });
    const endOf = async (person: Participant) => (await viewSession(services, person)).stage;

    expect(await visit(study, link("Aa"))).toMatchObject({ declineUrl: ended("Aa"), returnUrl: ended("Aa") });
    for (const outcome of ["withdrawn", "dropped_out"] as const) {
      const left = await endParticipation(services, await join(services, study, link(outcome)), outcome);
      expect(await endOf(left)).toMatchObject({ outcome, returnUrl: ended(outcome) });
    }
    const answers = { ...ELIGIBLE, adult: "No" };
    const minor = await advance(services, await consent(services, study, link("Bb")), { answers });
    expect(await endOf(minor)).toMatchObject({ outcome: "screened_out", returnUrl: ended("Bb") });
    const slow = await consent(services, study, link("Cc"));
    const holder = await join(services, study, link("Dd"));
    const late = await advance(services, slow, { answers: ELIGIBLE });
    expect(await endOf(late)).toMatchObject({ outcome: "full", returnUrl: ended("Cc") });

    for (const status of ["live", "closed"] as const) {
      await db.study.update({ where: { id: study }, data: { status } });
      expect(await visit(study, link("Ee"))).toMatchObject({ kind: "refused", returnUrl: ended("Ee") });
      // Someone who can still finish in their first browser is not reported as having left.
      expect(await visit(study, link("Dd"))).toMatchObject({ kind: "refused", returnUrl: service });
      expect(await visit(study, link("Dd"), holder)).toMatchObject({ kind: "returning", returnUrl: service });
    }
  },
);

test("a service's replacement gets in at once, into the arm of whoever went quiet", async () => {
  const study = await liveStudy({ cap: 3, capCounts: "completed" });
  let present = [await join(services, study), await join(services, study), await join(services, study)];
  for (let round = 0; round < 6; round++) {
    const [gone, ...staying] = present;
    services.advance(MINUTE);
    for (const person of staying) await pageOf(services, person);
    const replacement = await join(services, study);
    expect(replacement.arm).toBe(gone.arm);
    present = [...staying, replacement];
  }
});

test("a cap that counts completions closes the study once enough people have finished", async () => {
  const study = await liveStudy({ cap: 1, capCounts: "completed" }, "demo");
  const [first, second] = [await join(services, study), await join(services, study)];
  await complete(first);
  await expect(join(services, study)).rejects.toThrow("All places in this study are taken");
  expect(await complete(second)).toMatchObject({ outcome: "completed" });
});

test.each(["live", "pilot"] as const)("a %s return URL has the id as the roster spelt it", async (status) => {
  const recruitment = { access: "invitation", returnUrls: { completed: "https://example.org/?id={{id}}" } };
  const study = await seedStudy(services, { base: "demo", status, changes: { recruitment } });
  await invite(study, status, "AB123X");
  expect(await complete(await join(services, study, { invite: status }))).toMatchObject({
    returnUrl: "https://example.org/?id=AB123X",
  });
});

test.each(["invitation", "open"])(
  "with access %s, a personal link cut anywhere never opens the last user's page unasked",
  async (access) => {
    const study = await liveStudy({ access }, "demo");
    await invite(study, `ada-${access}`, "Ada");
    await invite(study, `bo-${access}`, "Bo");
    const ada = await join(services, study, { invite: `ada-${access}` });
    const open = (query: string) => visit(study, Object.fromEntries(new URLSearchParams(query)), ada);

    const whole = `invite=bo-${access}`;
    for (let length = 0; length < whole.length; length++) {
      expect(await open(whole.slice(0, length))).toMatchObject(
        length < "invite".length
          ? { kind: "returning", unconfirmed: true }
          : { kind: "refused", reason: expect.stringContaining("use the whole link") },
      );
    }
    expect(await open(whole)).toMatchObject({ kind: "consent" });
    expect(await open(`invite=ada-${access}`)).toMatchObject({ participant: ada.id, unconfirmed: false });
  },
);

test("someone who joined without an id returns by the plain link", async () => {
  const study = await liveStudy({}, "demo");
  const entry = await visit(study, { invite: "unrelated" }, await join(services, study));
  expect(entry).toMatchObject({ kind: "returning", unconfirmed: false });
});

test("the stage after a period says that time ran out, and no other does", async () => {
  const { participant } = await startWorking(services, await seedStudy(services));
  services.advance(21 * MINUTE);
  const page = await pageOf(services, participant);
  expect(page.view).toMatchObject({ stage: { id: "instructions:2" }, timeRanOut: true });
  await page.advance();
  expect(page.view.timeRanOut).toBe(false);
  await page.handIn();
  await page.handIn();
  expect(page.view).toMatchObject({ stage: { id: "survey" }, timeRanOut: false });
});

test("with no survey after the period, the last page says that time ran out", async () => {
  const { participant } = await startWorking(services, await seedStudy(services, { base: "demo" }));
  services.advance(6 * MINUTE);
  const page = await pageOf(services, participant);
  await page.flush();
  await page.advance();
  expect(page.view).toMatchObject({ stage: { outcome: "completed" }, timeRanOut: true });
});

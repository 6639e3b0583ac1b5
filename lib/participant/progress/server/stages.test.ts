import { afterAll, describe, expect, test, vi } from "vitest";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import { testServices } from "@/lib/base/services/services.fixture";
import { rebuildCode } from "@/lib/definitions/files/rebuild-code";
import {
  consent,
  ELIGIBLE,
  join,
  joinAndStart,
  seedStudy,
} from "@/lib/definitions/study/server/study.fixture";
import { MINUTE, pageOf, startWorking } from "@/lib/participant/enrolment/server/page.fixture";
import { MemoryStore } from "@/lib/participant/log/page.fixture";
import { readEvents } from "@/lib/participant/log/server/read-events";
import { advanceClock } from "./advance-clock";
import { findParticipant } from "./find-participant";
import { grantTime } from "./grant-time";
import { closeDuePeriods, refillPlaces } from "./sweep";

// No model is called: the setting only lets a study be live.
const services = await testServices({ env: { OPENAI_BASE_URL: "http://127.0.0.1:9/v1" } });
afterAll(() => services.close());
const { db } = services;
const study = await seedStudy(services, {
  changes: {
    survey: [{ id: "why", type: "text", text: "Why?" }],
    "periods.0.survey": [{ id: "effort", type: "scale", text: "Effort?" }],
  },
});
const demo = await seedStudy(services, { base: "demo" });

const attemptsOf = ({ id }: { id: string }) =>
  db.attempt.findMany({ where: { participantId: id }, orderBy: { id: "asc" }, include: { grades: true } });
const eventsOf = ({ id }: { id: string }, where = {}) => readEvents(db, { participantId: id, ...where });
const statusOf = async ({ id }: { id: string }) => (await findParticipant(services, id)).status;

describe("the sequence", () => {
  test("runs from screening to a completion code, and logs each step", async () => {
    const person = await consent(services, study);
    const page = await pageOf(services, person);
    await page.advance(ELIGIBLE);
    for (const answers of [{ effort: 3 }, { why: "a\0\ud800" }]) {
      await page.advance();
      await page.handIn();
      await page.handIn();
      await page.advance(answers);
    }
    await page.flush();
    expect(await page.advance()).toMatchObject({
      outcome: "completed",
      completionCode: expect.stringMatching(/^C\w{8}$/),
    });

    const stages = "screening instructions:1 period:1 survey:1 instructions:2 period:2 survey finish".split(
      " ",
    );
    expect(await eventsOf(person, { type: "stage_entered" })).toMatchObject(
      stages.map((stage) => ({ stage })),
    );
    const attempts = await attemptsOf(person);
    expect(attempts.map(({ status, grades }) => [status, grades.length])).toEqual(
      Array(4).fill(["submitted", 1]),
    );
    const where = { participantId: person.id, stage: { not: "screening" } };
    expect(await db.answer.findMany({ where, orderBy: { question: "asc" } })).toMatchObject([
      { question: "effort", period: 1, condition: attempts[0].condition, valueJson: "3" },
      { question: "why", period: null, valueJson: JSON.stringify("a\0\ud800") },
    ]);
  });

  test("tells the browser nothing of screening rules, arms, prompts, models, tests or solutions", async () => {
    const page = await pageOf(services, await consent(services, study));
    const told = JSON.stringify([page.view, await page.advance(ELIGIBLE), await page.advance(), page.view]);
    expect(told).toContain("statement");
    expect(told).not.toMatch(/oneOf|"(arm|prompts|model|solution|tests|baseline|persistent)"|gpt-|def test_/);
  });

  test("a survey with a missing answer stores nothing, and one sent twice is stored once", async () => {
    const person = await consent(services, study);
    const page = await pageOf(services, person);
    await expect(page.advance({ adult: "Yes" })).rejects.toThrow("Please answer this question");
    await Promise.all([page.advance(ELIGIBLE), page.advance(ELIGIBLE)]);
    expect(page.view.stage.id).toBe("instructions:1");
    expect(await db.answer.count({ where: { participantId: person.id } })).toBe(4);
  });

  test("a period cannot be left early, nor a task skipped before its time or handed in out of turn", async () => {
    const { participant, page } = await startWorking(services, study);
    await expect(page.advance()).rejects.toMatchObject({ code: "forbidden" });
    services.advance(9 * MINUTE);
    await expect(page.handIn("skip")).rejects.toThrow("after 10 minutes");
    const body = { attempt: `${participant.id}-3`, stream: page.stream, action: "submit", code: "" };
    await page.api.json("/api/session/attempt", { body });
    services.advance(MINUTE);
    await page.handIn("skip");
    expect((await attemptsOf(participant)).map(({ status }) => status)).toEqual([
      "skipped",
      "in_progress",
      "not_reached",
      "not_reached",
    ]);
  });

  test("there is no completion code until the last upload is stored", async () => {
    const { participant, page } = await startWorking(services, demo);
    await page.handIn();
    page.type("last words");
    page.recorder.seal();
    await page.handIn();
    await expect(page.advance()).rejects.toThrow("has not reached the server");
    expect(await page.refresh()).toEqual({ id: "finish", kind: "finish" });
    await page.flush();
    expect(await page.advance()).toMatchObject({ completionCode: expect.any(String) });
    expect(await eventsOf(participant, { stream: page.stream })).toHaveLength(page.recorder.count);
  });

  test("withdrawing closes the open attempt and gives no code", async () => {
    const { participant, page } = await startWorking(services, demo);
    await page.api.json("/api/session/withdraw", { body: {} });
    expect(await page.handIn()).toMatchObject({ outcome: "withdrawn", completionCode: null });
    expect(await attemptsOf(participant)).toMatchObject([
      { status: "abandoned", grades: [{}] },
      { status: "not_reached", grades: [] },
    ]);
  });
});

describe("deadlines", () => {
  test("the clock starts after the instructions, and a reload neither resets it nor loses undelivered code", async () => {
    const person = await join(services, study);
    services.advance(7 * MINUTE);
    const store = new MemoryStore();
    const page = await pageOf(services, person, { store });
    const deadline = services.now() + 20 * MINUTE;
    expect(await page.advance()).toMatchObject({ deadline });
    page.type("# offline");
    services.advance(MINUTE);
    const reloaded = await pageOf(services, person, { store });
    expect(reloaded).toMatchObject({ code: page.code, view: { stage: { deadline } } });
    await page.flush();
    expect(await eventsOf(person, { stream: page.stream })).toHaveLength(page.recorder.count);
  });

  test.each([-400, 400])(
    "a device whose clock is %i days off gets the same time, and true stamps",
    async (days) => {
      const wall = () => services.now() + days * 1440 * MINUTE;
      const { participant, page } = await startWorking(services, demo, {
        device: { monotonic: services.now, wall },
      });
      services.advance(5 * MINUTE - 1);
      page.type("x");
      await page.flush();
      expect(
        await db.event.findMany({ where: { participantId: participant.id, type: "edits" } }),
      ).toMatchObject([{ time: new Date(services.now()), clientTime: new Date(wall()), late: false }]);
      expect((await page.refresh()).kind).toBe("period");
      services.advance(1);
      expect((await page.poll()).revision).toBeGreaterThan(page.view.revision);
      expect((await page.refresh()).kind).toBe("finish");
    },
  );

  test("with the browser closed, the server ends the period at its deadline, once, and starts no other", async () => {
    const person = await joinAndStart(services, study);
    services.advance(45 * MINUTE);
    await Promise.all([closeDuePeriods(services), closeDuePeriods(services)]);
    expect((await attemptsOf(person)).slice(0, 2)).toMatchObject([
      { status: "timed_out", closedAt: person.deadline, grades: [{ status: "queued" }] },
      { status: "not_reached", grades: [] },
    ]);
    expect(await findParticipant(services, person.id)).toMatchObject({ stage: "survey:1", deadline: null });
  });

  test("a participant whose version cannot be read does not hold up others' deadlines", async () => {
    const broken = await seedStudy(services, { base: "demo" });
    await joinAndStart(services, broken);
    await db.version.updateMany({
      where: { studyId: broken },
      data: { hash: "damaged", definitionJson: "{}" },
    });
    const person = await joinAndStart(services, demo);
    services.advance(5 * MINUTE);
    const error = vi.spyOn(services.log, "error").mockImplementationOnce(() => {});
    await closeDuePeriods(services);
    expect(error).toHaveBeenCalledTimes(1);
    expect((await attemptsOf(person))[0].status).toBe("timed_out");
    await db.study.delete({ where: { id: broken } });
  });

  test.each([
    [-1, "submitted"],
    [0, "timed_out"],
  ])("submitting from two tabs, %i ms from the deadline, makes one transition", async (offset, status) => {
    const { participant, page: first } = await startWorking(services, study);
    const second = await pageOf(services, participant);
    services.advance(20 * MINUTE + offset);
    await Promise.allSettled([
      first.handIn(),
      second.handIn(),
      second.handIn(),
      first.poll(),
      closeDuePeriods(services),
    ]);
    expect(await eventsOf(participant, { type: "attempt_closed" })).toMatchObject([{ status }]);
    expect(await db.grade.count({ where: { attempt: { participantId: participant.id } } })).toBe(1);
  });

  test("extra time lengthens a period, and reopens one that has just run out, but no earlier one", async () => {
    const { participant, page } = await startWorking(services, study);
    const grant = { participantId: participant.id, minutes: 2 };
    await grantTime(services, grant);
    expect(await page.refresh()).toMatchObject({ deadline: services.now() + 22 * MINUTE });
    services.advance(25 * MINUTE);
    await grantTime(services, grant);
    expect(await page.refresh()).toMatchObject({
      deadline: services.now() + 2 * MINUTE,
      attempt: { position: 1 },
    });
    services.advance(2 * MINUTE);
    await page.refresh();
    await page.advance({ effort: 1 });
    await expect(grantTime(services, grant)).rejects.toMatchObject({ code: "conflict" });
  });

  test("a researcher can advance one pilot's clock, and never a live participant's", async () => {
    const { participant, page } = await startWorking(services, demo);
    const other = await startWorking(services, demo);
    await advanceClock(services, { participantId: participant.id, advanceMs: 5 * MINUTE });
    expect((await page.poll()).serverTime).toBe(services.now() + 5 * MINUTE);
    expect([(await page.refresh()).kind, (await other.page.refresh()).kind]).toEqual(["finish", "period"]);
    const live = await join(services, await seedStudy(services, { base: "demo", status: "live" }));
    await expect(advanceClock(services, { participantId: live.id, advanceMs: 1 })).rejects.toMatchObject({
      code: "forbidden",
    });
  });
});

describe("taking over", () => {
  test("the first page can no longer act, but still delivers, and the second page's code stands", async () => {
    const { participant, page: first } = await startWorking(services, demo);
    first.type("saved");
    await first.flush();
    const saved = first.code;
    first.type(" held");
    const second = await pageOf(services, participant);
    expect(second.code).toBe(saved);
    second.type(" anew");
    await second.flush();

    await expect(first.handIn()).rejects.toThrow("another window");
    await first.flush();
    expect((await first.poll()).activeStream).toBe(second.stream);
    expect(rebuildCode(await eventsOf(participant, { stream: first.stream })).code).toBe(`${saved} held`);
    expect(rebuildCode(await eventsOf(participant))).toEqual({ code: `${saved} anew`, intact: true });
  });

  test("the resume link signs another device in, and a pseudonym alone does not", async () => {
    const { participant, page } = await startWorking(services, demo);
    const resume = (token: string) =>
      routeFetch("/api/resume", { method: "POST", body: JSON.stringify({ token }) });
    for (const token of [participant.id, `${participant.id}.`, page.resumeToken.slice(0, -1), "\0"]) {
      expect((await resume(token)).status).toBe(401);
    }
    const cookie = (await resume(page.resumeToken)).headers.getSetCookie()[0].split(";")[0];
    const session = await routeFetch("/api/session", {
      headers: { cookie, "x-participant": participant.id },
    });
    expect((await session.json()).stage).toEqual(page.view.stage);
  });
});

describe("dropping out", () => {
  test("a period worked through offline does not count against anyone", async () => {
    const person = await joinAndStart(
      services,
      await seedStudy(services, { changes: { "recruitment.dropOutMinutes": 10 } }),
    );
    for (const [minutes, status] of [
      [15, "active"],
      [14, "active"],
      [1, "dropped_out"],
    ] as const) {
      services.advance(minutes * MINUTE);
      await closeDuePeriods(services);
      await refillPlaces(services, 0);
      expect(await statusOf(person)).toBe(status);
    }
  });

  test("nor does time while the server was down, and whoever has done everything keeps their place", async () => {
    const waiting = await join(services, demo);
    const done = await startWorking(services, demo);
    await done.page.handIn();
    await done.page.handIn();
    services.advance(600 * MINUTE);
    await refillPlaces(services, services.now() - 59 * MINUTE);
    expect(await statusOf(waiting)).toBe("active");
    await refillPlaces(services, services.now() - 60 * MINUTE);
    expect([await statusOf(waiting), await statusOf(done.participant)]).toEqual(["dropped_out", "active"]);
  });
});

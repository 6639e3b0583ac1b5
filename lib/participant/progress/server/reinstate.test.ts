import { afterAll, expect, test } from "vitest";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import { testServices } from "@/lib/base/services/services.fixture";
import { createApiClient } from "@/lib/base/shared/api-client";
import { rebuildCode } from "@/lib/definitions/files/rebuild-code";
import { consent, ELIGIBLE, join, seedStudy } from "@/lib/definitions/study/server/study.fixture";
import { MINUTE, pageOf, startWorking } from "@/lib/participant/enrolment/server/page.fixture";
import { readEvents } from "@/lib/participant/log/server/read-events";
import { endParticipation } from "./end-participation";
import { findParticipant } from "./find-participant";
import { grantTime } from "./grant-time";
import { openStream } from "./open-stream";
import { refillPlaces } from "./sweep";

// No model is called: the setting only lets a study be live.
const services = await testServices({ env: { OPENAI_BASE_URL: "http://127.0.0.1:9/v1" } });
afterAll(() => services.close());
const { db } = services;
const admin = createApiClient(routeFetch, { authorization: `Bearer ${services.adminToken}` });
const reinstate = ({ id }: { id: string }) =>
  admin.send(`/api/admin/participants/${id}/reinstate`, { method: "POST" });
const study = await seedStudy(services);

async function leaveFor(minutes: number) {
  services.advance(minutes * MINUTE);
  await refillPlaces(services, 0);
}

test("someone whose place was refilled continues in their arm, and has the whole time limit to come back", async () => {
  const capped = await seedStudy(services, { status: "live", changes: { "recruitment.cap": 1 } });
  const person = await join(services, capped);
  await leaveFor(61);
  await join(services, capped);
  await reinstate(person);
  await leaveFor(59);

  expect(await findParticipant(services, person.id)).toMatchObject({
    status: "active",
    arm: person.arm,
    endedAt: null,
  });
  expect((await pageOf(services, person)).view.stage).toMatchObject({
    id: "instructions:1",
    minutes: 20,
    resumed: false,
  });
  expect(await readEvents(db, { participantId: person.id, type: "status_changed" })).toMatchObject([
    { status: "dropped_out" },
    { status: "active" },
  ]);
  expect(await db.auditEntry.findMany({ where: { participantId: person.id } })).toMatchObject([
    { action: "participant_reinstated" },
  ]);
});

test("someone who left during screening is assigned when they pass it", async () => {
  const person = await consent(services, study);
  await leaveFor(61);
  await reinstate(person);
  expect(await (await pageOf(services, person)).advance(ELIGIBLE)).toMatchObject({ id: "instructions:1" });
});

test("someone who left in a period gets their task, their code and the time that was left, each time", async () => {
  const { participant, page } = await startWorking(services, study);
  services.advance(4 * MINUTE);
  const { attempt } = await page.handIn();
  page.replace("half = 1");
  await page.flush();
  await grantTime(services, { participantId: participant.id, minutes: 2 });

  for (const minutes of [15, 12]) {
    services.advance(3 * MINUTE);
    await endParticipation(services, participant, "dropped_out");
    services.advance(120 * MINUTE);
    await reinstate(participant);
    services.advance(30 * MINUTE);
    const { history } = await openStream(services, participant);
    expect(rebuildCode(history.filter((event) => event.attempt === attempt.id)).code).toBe("half = 1");
    const back = await pageOf(services, participant);
    expect(back.view.stage).toMatchObject({ id: "instructions:1", minutes, resumed: true });
    expect(await back.advance()).toMatchObject({
      deadline: services.now() + minutes * MINUTE,
      attempt: { id: attempt.id, openedAt: attempt.openedAt },
    });
    expect(
      await db.attempt.findUnique({ where: { id: attempt.id }, include: { grades: true } }),
    ).toMatchObject({
      status: "in_progress",
      closedAt: null,
      grades: [],
    });
  }
});

test("reinstated in period 2, they are not treated as if period 1 had just run out", async () => {
  const { participant } = await startWorking(services, study);
  services.advance(21 * MINUTE);
  await (await pageOf(services, participant)).advance();
  await endParticipation(services, participant, "dropped_out");
  await reinstate(participant);

  expect((await pageOf(services, participant)).view).toMatchObject({
    stage: { id: "instructions:2" },
    timeRanOut: false,
  });
  await expect(grantTime(services, { participantId: participant.id, minutes: 1 })).rejects.toThrow(
    "Extra time can only be given",
  );
});

test("nobody but a drop-out is reinstated", async () => {
  const person = await join(services, study);
  await expect(reinstate(person)).rejects.toThrow("Only a participant who has dropped out");
  await endParticipation(services, person, "withdrawn");
  await expect(reinstate(person)).rejects.toThrow("Only a participant who has dropped out");
});

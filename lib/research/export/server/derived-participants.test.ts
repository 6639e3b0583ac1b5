import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { POSTGRES_URL } from "@/lib/base/db/database.fixture";
import { provideServices } from "@/lib/base/services/services";
import { testServices } from "@/lib/base/services/services.fixture";
import { seedStudy } from "@/lib/definitions/study/server/study.fixture";
import { gradeNext } from "@/lib/participant/grading/server/grade-next";
import { deriveAhead, derivedParticipants, waitingToBeDerived } from "./derived-participants";
import { download, startWork } from "./export.fixture";

describe.each(POSTGRES_URL ? ["embedded", "postgres"] : ["embedded"])("on the %s database", async (kind) => {
  const services = await testServices({ embedded: kind === "embedded" });
  afterAll(() => services.close());
  const { db } = services;

  async function endedParticipant() {
    provideServices(services);
    const study = await seedStudy(services, { base: "demo", changes: { "recruitment.idParameter": "pid" } });
    const work = await startWork(services, study, { pid: "someone" });
    work.page.type("# 🙂\n").run("r1", "\0 \ud83d");
    await work.submit();
    const { id } = work.participant;
    await db.participant.update({ where: { id }, data: { status: "withdrawn" } });
    const files = async () => (await download(services, study, "modes=pilot&recruitment=true")).files;
    const version = () => db.$queryRaw`SELECT xmin::text FROM "Derived" WHERE "participantId" = ${id}`;
    return { ...work, id, files, version };
  }

  test("an ended participant is derived once, in the background, and the export is the same", async () => {
    const { id, files, version } = await endedParticipant();
    expect(await waitingToBeDerived(services)).not.toContain(id);
    services.advance(61_000);
    const fresh = await files();
    await db.derived.deleteMany();
    expect(await waitingToBeDerived(services)).toContain(id);
    await deriveAhead(services, { ids: [id] });
    expect(await waitingToBeDerived(services)).not.toContain(id);
    expect(await waitingToBeDerived({ ...services, build: "next" })).toContain(id);

    const kept = await version();
    expect(await files()).toEqual(fresh);
    expect(await version()).toEqual(kept);
    provideServices({ ...services, build: "next" });
    await files();
    expect(await version()).not.toEqual(kept);
  });

  test("after an upgrade, one read of a log serves its flags and its rows, and progress only rises", async () => {
    const { id, participant } = await endedParticipant();
    const progress = [];
    const reads = vi.spyOn(db, "$transaction");
    onTestFinished(() => reads.mockRestore());
    const upgraded = {
      ...services,
      build: "next",
      reportProgress: (done, total) => progress.push(done / total),
    };
    const selection = { studyId: participant.studyId, modes: [participant.mode] };
    const found = [];
    for await (const { rows } of derivedParticipants(upgraded, selection, { withEvents: true }))
      found.push(...rows.participants);
    expect(found).toMatchObject([{ participant_id: id, flags: "little_work" }]);
    expect(reads).toHaveBeenCalledTimes(1);
    expect(progress).toEqual([0, 0.5]);
  });

  test("every later change reaches the next export", async () => {
    const { id, attempt, page, files } = await endedParticipant();
    const [participantId, attemptId, time] = [id, attempt, new Date(services.now())];
    const call = {
      id,
      participantId,
      attemptId,
      purpose: "chat",
      reference: "",
      model: "m",
      rehearsal: true,
    };
    const event = { participantId, stream: 9, seq: 0, type: "snapshot", time, receivedAt: time };
    const changes = [
      () => gradeNext(services),
      () => db.event.create({ data: { ...event, dataJson: JSON.stringify({ code: page.code }) } }),
      () => db.label.create({ data: { attemptId, action: "silence", time, createdAt: time } }),
      () => db.label.deleteMany({ where: { attemptId } }),
      () => db.participant.update({ where: { id }, data: { exclusionJson: '"Why"' } }),
      () => db.attempt.update({ where: { id: attemptId }, data: { status: "skipped" } }),
      () => db.grade.updateMany({ where: { attemptId }, data: { passed: 99 } }),
      () =>
        db.answer.create({
          data: { participantId, stage: "survey", question: "q", valueJson: "1", answeredAt: time },
        }),
      () =>
        db.modelCall.create({ data: { ...call, messagesJson: "[]", outcome: "pending", startedAt: time } }),
      () => db.modelCall.update({ where: { id }, data: { outcome: "ok" } }),
      () => db.recruitment.update({ where: { participantId }, data: { externalId: "other" } }),
    ];
    while (await db.grade.count({ where: { status: "queued", NOT: { attemptId } } }))
      await gradeNext(services);
    let before = await files();
    for (const change of changes) {
      await change();
      const after = await files();
      expect(after, String(change)).not.toEqual(before);
      await db.derived.deleteMany();
      before = await files();
      expect(after, String(change)).toEqual(before);
    }
  });
});

import fc from "fast-check";
import { afterAll, describe, expect, test, vi } from "vitest";
import { POSTGRES_URL } from "@/lib/base/db/database.fixture";
import { provideServices } from "@/lib/base/services/services";
import { testServices } from "@/lib/base/services/services.fixture";
import { seededRandom } from "@/lib/base/shared/random";
import { rebuildCode } from "@/lib/definitions/files/rebuild-code";
import { Typist } from "@/lib/definitions/files/typist.fixture";
import { joinAndStart, seedStudy } from "@/lib/definitions/study/server/study.fixture";
import { apiOf, pageOf, startWorking } from "@/lib/participant/enrolment/server/page.fixture";
import { readEvents } from "@/lib/participant/log/server/read-events";

// The statement is raw SQL, which the two drivers bind differently.
describe.each(POSTGRES_URL ? ["embedded", "postgres"] : ["embedded"])("on the %s database", async (kind) => {
  const services = await testServices({ embedded: kind === "embedded" });
  afterAll(() => services.close());
  const study = await seedStudy(services, { base: "demo" });

  async function sender() {
    provideServices(services);
    const participant = await joinAndStart(services, study);
    const where = { participantId: participant.id, stream: { gt: 0 } };
    const stamp = { time: services.now(), clientTime: 1, attempt: participant.attemptId };
    return {
      participant,
      snapshot: (seq: number, code = "x") => ({ type: "snapshot", seq, code, ...stamp }),
      send: (events: object[], more = {}) =>
        apiOf(participant).json("/api/events", { body: { stream: 1, events, ...more } }),
      events: () => readEvents(services.db, where),
      rows: () => services.db.event.findMany({ where, orderBy: { seq: "asc" } }),
      row: () => services.db.participant.findUniqueOrThrow({ where: { id: participant.id } }),
    };
  }

  test("stores an event once, however its copies are ordered, overlapped or raced, and never rewrites it", async () => {
    const { snapshot, send, events } = await sender();
    const batches = [
      [3, 4],
      [0, 1, 1],
      [1, 2, 3],
      [4, 3, 2, 1, 0],
    ].map((seqs) => seqs.map((seq) => snapshot(seq)));
    await Promise.all([...batches, ...batches].map((batch) => send(batch)));
    await send([snapshot(2, "other")]);
    expect(await events()).toMatchObject([0, 1, 2, 3, 4].map((seq) => ({ seq, code: "x" })));
  });

  test("stores no more than the limits, in all and after the end, and still answers a poll", async () => {
    const megabyte = "x".repeat(1_000_000);
    const ended = await sender();
    await ended.send([ended.snapshot(0, megabyte)]);
    await services.db.participant.update({
      where: { id: ended.participant.id },
      data: { status: "completed" },
    });
    for (const seq of [1, 2, 3, 4]) await ended.send([ended.snapshot(seq, megabyte)]);
    await expect(ended.send([ended.snapshot(5, megabyte)])).rejects.toMatchObject({ code: "rate_limited" });
    expect(await ended.rows()).toHaveLength(5);
    expect(await ended.send([])).toMatchObject({ activeStream: 1 });

    const { participant, send, snapshot, rows } = await sender();
    await services.db.participant.update({
      where: { id: participant.id },
      data: { eventBytes: 199_500_000 },
    });
    await send([snapshot(0)]);
    await expect(send([snapshot(1, megabyte)])).rejects.toThrow("more data than can be stored");
    expect(await rows()).toHaveLength(1);
  });

  test("keeps three times to the millisecond, and answers with the server's", async () => {
    const { participant, snapshot, send, rows } = await sender();
    const time = services.now() + 1;
    services.advance(2999);
    const receipt = await send([{ ...snapshot(0), time, clientTime: 86_400_007 }]);
    expect(receipt).toEqual({ serverTime: services.now(), activeStream: 1, revision: participant.revision });
    expect(await rows()).toMatchObject([
      {
        time: new Date(time),
        clientTime: new Date(86_400_007),
        receivedAt: new Date(services.now()),
        late: false,
      },
    ]);
  });

  test("gives back U+0000, lone surrogates and their look-alikes exactly", async () => {
    const { snapshot, send, events } = await sender();
    const codes = ["a\0b", "\ud83d", "\udc00\ud83d", "\\u0000", "😀\u2028\uffff", "'); --\"\\"];
    await send(codes.map((code, seq) => snapshot(seq, code)));
    expect(await events()).toMatchObject(codes.map((code) => ({ type: "snapshot", code })));
  });

  test("keeps what it does not recognise whole, and the events around it", async () => {
    const { snapshot, send, events } = await sender();
    const other = await sender();
    const odd = [
      { type: "from_an_older_page", extra: [1] },
      { type: "a\0\ud800" },
      { type: "graded", reason: "closed", passed: 9, total: 9 },
      { code: 7 },
      { time: "noon" },
      { time: 1e300 },
      { attempt: other.participant.attemptId },
      { attempt: "\0" },
    ].map((fault, index) => ({ ...snapshot(index + 1), ...fault }));
    await send([snapshot(0), ...odd, { ...snapshot(99), time: 5e-324, clientTime: -1 }]);
    expect(await events()).toMatchObject([
      { type: "snapshot" },
      ...odd.map((raw) => ({ type: "unrecognised", raw, time: services.now() })),
      { type: "snapshot", time: 0 },
    ]);
    expect(await other.events()).toEqual([]);
  });

  test("refuses the server's own stream, and a wrong secret, and stores nothing of them", async () => {
    const { participant, snapshot, send, events } = await sender();
    await expect(send([snapshot(900)], { stream: 0 })).rejects.toMatchObject({ code: "invalid" });
    const body = { stream: 1, events: [snapshot(0)] };
    await expect(
      apiOf({ ...participant, secret: "guess" }).json("/api/events", { body }),
    ).rejects.toMatchObject({
      code: "unauthenticated",
    });
    expect(await events()).toEqual([]);
  });

  test("a page that only polls is seen, but is not active", async () => {
    const { snapshot, send, row } = await sender();
    const before = new Date(services.now());
    services.advance(3000);
    await send([], { waiting: 4 });
    const now = new Date(services.now());
    expect(await row()).toMatchObject({ lastSeenAt: now, lastActiveAt: before, eventsWaiting: 4 });
    await send([snapshot(0)]);
    expect(await row()).toMatchObject({ lastActiveAt: now, eventsWaiting: 0 });
  });

  test("a stream that a restored database never opened is not given out again", async () => {
    const { participant, snapshot, send } = await sender();
    await send([snapshot(0)], { stream: 5 });
    expect((await pageOf(services, participant)).stream).toBe(6);
  });

  test("a delivery takes one query", async () => {
    const { snapshot, send } = await sender();
    const query = vi.fn();
    provideServices({
      ...services,
      db: services.db.$extends({
        query: { $allOperations: (call) => query() ?? call.query(call.args) },
      }) as never,
    });
    await send([snapshot(0), snapshot(1)]);
    expect(query).toHaveBeenCalledTimes(1);
  });

  test("the stored log rebuilds what was typed, across reloads with undelivered work", async () => {
    provideServices(services);
    const property = fc.asyncProperty(fc.nat(), async (seed) => {
      const random = seededRandom(seed);
      let { participant, page } = await startWorking(services, study);
      const typist = new Typist(page.code, random);
      for (let step = 0; step < 120; step++) {
        const { changes, origin } = typist.next();
        page.edit(changes, origin);
        if (random() < 0.04) await page.flush();
        if (random() < 0.02) page = await pageOf(services, participant, { store: page.store });
      }
      await page.flush();
      const events = await readEvents(services.db, { participantId: participant.id });
      expect(rebuildCode(events)).toEqual({ code: typist.text, intact: true });
    });
    await fc.assert(property, { seed: 1, numRuns: 8 });
  });
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { AppError } from "@/lib/base/shared/errors";
import { LIMITS } from "@/lib/base/shared/limits";
import { recognise } from "@/lib/definitions/events/recognise";
import { Outbox, type OutboxEntry, type SendBatch } from "./outbox";
import { MemoryStore } from "./page.fixture";

const RECEIPT = { serverTime: 0, activeStream: 1, revision: 0 };

function entry(seq: number, { stream = 1, code = "" } = {}): OutboxEntry {
  return { stream, event: { type: "snapshot", code, seq, time: 5, clientTime: 5 } };
}

function setUp(before: (batch: Parameters<SendBatch>[0]) => unknown = () => {}) {
  const store = new MemoryStore();
  const batches: Parameters<SendBatch>[0][] = [];
  const outbox = new Outbox(store, async (batch) => {
    await before(batch);
    batches.push(batch);
    return RECEIPT;
  });
  return { store, outbox, batches, sent: () => batches.flatMap(({ events }) => events) };
}

test("an event leaves storage only once the server has it, whatever fails and however often the page reloads", async () => {
  const step = fc.constantFrom("add", "add", "deliver", "request lost", "reply lost", "reload");
  const property = fc.asyncProperty(fc.array(step, { maxLength: 60, size: "max" }), async (steps) => {
    const store = new MemoryStore();
    const stored = new Set<number>();
    let network = "deliver";
    const send: SendBatch = async ({ events }) => {
      if (network !== "request lost") for (const { seq } of events) stored.add(seq);
      if (network !== "deliver") throw new AppError("unavailable", network);
      return RECEIPT;
    };
    let outbox = new Outbox(store, send);
    let made = 0;
    for (network of [...steps, "deliver"]) {
      if (network === "add") outbox.add(entry(made++));
      else if (network === "reload") outbox = new Outbox(store, send, store.read());
      else await outbox.deliver().catch(() => {});
      expect(new Set([...stored, ...store.read().map(({ event }) => event.seq)]).size).toBe(made);
    }
    expect([...stored]).toEqual([...Array(made).keys()]);
    expect(store.read()).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a request holds one stream, and no more events or characters than allowed", async () => {
  const { outbox, batches } = setUp();
  for (let seq = 0; seq <= LIMITS.eventsPerRequest; seq++) outbox.add(entry(seq));
  for (let seq = 0; seq < 3; seq++) outbox.add(entry(seq, { stream: 2, code: "x".repeat(90_000) }));
  await outbox.deliver();
  expect(batches.map(({ stream, events, waiting }) => [stream, events.length, waiting])).toEqual([
    [1, 500, 4],
    [1, 1, 3],
    [2, 2, 1],
    [2, 1, undefined],
  ]);
});

test("a pack that is still open is stored but not sent", async () => {
  const { outbox, store, batches } = setUp();
  outbox.add({ ...entry(0), open: true });
  await outbox.deliver();
  expect([store.read().length, batches.length]).toEqual([1, 0]);
});

test("an event added during a request waits for the next, and two deliveries send nothing twice", async () => {
  let second: Promise<void> | undefined;
  const { outbox, sent } = setUp(() => {
    if (second) return;
    outbox.add(entry(1));
    second = outbox.deliver();
  });
  outbox.add(entry(0));
  await outbox.deliver();
  await second;
  expect(sent().map(({ seq }) => seq)).toEqual([0, 1]);
});

test("behind a proxy with a low limit, batches shrink, and an event that cannot pass leaves a trace", async () => {
  const { outbox, store, sent } = setUp((batch) => {
    if (JSON.stringify(batch).length > 50_000) throw new AppError("too_large", "413");
  });
  const sizes = [30_000, 30_000, 30_000, 5_000_000, 10];
  for (const [seq, size] of sizes.entries()) outbox.add(entry(seq, { code: "x".repeat(size) }));
  await outbox.deliver();
  expect(sent().map((event) => recognise(event, "p").type)).toEqual([
    "snapshot",
    "snapshot",
    "snapshot",
    "oversized",
    "snapshot",
  ]);
  expect(sent()[3]).toMatchObject({ seq: 3, was: "snapshot", start: expect.stringContaining("xxx") });
  expect(store.read()).toEqual([]);
});

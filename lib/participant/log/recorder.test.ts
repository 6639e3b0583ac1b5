import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "@/lib/base/shared/random";
import { clientEventSchema, type LoggedEvent } from "@/lib/definitions/events/event";
import { unpackEdits } from "@/lib/definitions/files/edits";
import { codeStates, rebuildCode } from "@/lib/definitions/files/rebuild-code";
import { Typist } from "@/lib/definitions/files/typist.fixture";
import { Outbox } from "./outbox";
import { MemoryStore } from "./page.fixture";
import { Recorder } from "./recorder";
import { ServerClock } from "./server-clock";

function setUp({ stream = 1, code = "" } = {}) {
  const device = { time: 0, monotonic: () => device.time, wall: () => device.time };
  const store = new MemoryStore();
  const recorder = new Recorder(stream, new Outbox(store, () => Promise.reject()), new ServerClock(device));
  recorder.record({ type: "snapshot", code }, "p-1");
  let text = code;
  return {
    device,
    recorder,
    type(key: string, more = {}) {
      const offset = text.length;
      text += key;
      recorder.edit({ attempt: "p-1", origin: "typed", changes: [[offset, 0, key]], code: text, ...more });
    },
    /** What would survive if the tab closed now. */
    log: (): LoggedEvent[] =>
      store.read().map(({ event }) => JSON.parse(JSON.stringify({ ...event, stream }))),
  };
}

test("every state and its time come back after emoji, CRLF pastes, several cursors and undo", () => {
  const property = fc.property(fc.nat(), (seed) => {
    const random = seededRandom(seed);
    const typist = new Typist("print('😀')\n", random);
    const { device, recorder, log } = setUp({ code: typist.text });
    const states = [{ code: typist.text, time: 0 }];
    for (let step = 0; step < 80; step++) {
      device.time += Math.floor(random() * 500);
      recorder.edit({ attempt: "p-1", ...typist.next(), code: typist.text });
      states.push({ code: typist.text, time: device.time });
      if (random() < 0.1) recorder.seal();
    }
    const events = log().toReversed();
    expect([...codeStates(events)].map(({ code, time }) => ({ code, time }))).toEqual(states);
    expect(rebuildCode(events)).toEqual({ code: typist.text, intact: true });
    expect(events.filter((event) => !clientEventSchema.safeParse(event).success)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("keystrokes share an event until the origin, the attempt or the kind of event changes", () => {
  const { recorder, type, log } = setUp();
  type("a");
  type("b");
  type("c", { origin: "paste" });
  type("d", { origin: "paste", attempt: "p-2" });
  recorder.record({ type: "submit_cancelled" }, "p-2");
  type("e", { origin: "paste", attempt: "p-2" });
  expect(log().map((event) => [event.seq, event.type === "edits" ? event.steps.length : event.type])).toEqual(
    [
      [0, "snapshot"],
      [1, 2],
      [2, 1],
      [3, 1],
      [4, "submit_cancelled"],
      [5, 1],
    ],
  );
  expect(recorder.count).toBe(6);
});

test("a clock that is set back starts a new event, so that no step is negative", () => {
  const { device, type, log } = setUp();
  for (device.time of [900, 1000, 400]) type("a");
  expect([...unpackEdits(log())].map(({ time }) => time)).toEqual([0, 900, 1000, 400]);
  expect(log()).toHaveLength(3);
});

test("the code at a moment stops in the middle of a pack", () => {
  const { device, type, log } = setUp();
  for (device.time of [100, 200, 300]) type("a");
  expect([-1, 0, 200].map((until) => rebuildCode(log(), until).code)).toEqual([null, "", "aa"]);
});

test("a missing event is noticed, and the next page's snapshot mends it", () => {
  const first = setUp();
  for (const key of "abc") {
    first.type(key);
    first.recorder.seal();
  }
  const holed = first.log().filter(({ seq }) => seq !== 2);
  expect(rebuildCode(holed)).toEqual({ code: "a", intact: false });
  const second = setUp({ stream: 2, code: "abc" });
  second.type("d");
  expect(rebuildCode([...second.log(), ...holed])).toEqual({ code: "abcd", intact: false });
});

test("a page that opened on old code overrules late work only if it is edited", () => {
  const offline = setUp();
  offline.type("a");
  offline.recorder.seal();
  offline.type("b");
  const last = (page) => rebuildCode([...offline.log(), ...page.log()]).code;
  expect(["", "a", "abc"].map((code) => last(setUp({ stream: 2, code })))).toEqual(["ab", "ab", "abc"]);
  const second = setUp({ stream: 2, code: "a" });
  second.type("z");
  expect(last(second)).toBe("az");
});

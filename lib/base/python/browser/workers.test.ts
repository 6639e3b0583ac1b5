import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Workers } from "./workers";

let launchers = [];

/** The first `stuck` launchers never come back from starting a worker. */
function stubLaunchers(stuck) {
  launchers = [];
  vi.stubGlobal(
    "Worker",
    class {
      isStuck = launchers.push(this) <= stuck;
      terminate = vi.fn();
      postMessage(request) {
        if (request.type !== "start") return;
        this.onmessage({ data: { type: "launching" } });
        if (this.isStuck) return;
        this.onmessage({ data: { type: "launched" } });
        request.port.postMessage({ type: "ready" });
      }
    },
  );
  return new Workers({ workerUrl: "worker.js", spare: false });
}

beforeEach(() => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] }));
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("a stuck launcher is replaced once, and everyone who waited gets the new worker", async () => {
  const workers = stubLaunchers(1);
  const loads = Promise.all([workers.load(["numpy"]), workers.load(["numpy"])]);
  await vi.advanceTimersByTimeAsync(3000);
  const [first, second] = await loads;
  expect(first).toBe(second);
  expect(first.packages).toEqual(["numpy"]);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(launchers.map((launcher) => launcher.terminate.mock.calls.length)).toEqual([1, 0]);
  workers.dispose();
});

test("a launcher that is stuck twice is reported", async () => {
  const failure = expect(stubLaunchers(2).load([])).rejects.toThrow("took too long");
  await vi.advanceTimersByTimeAsync(6000);
  await failure;
});

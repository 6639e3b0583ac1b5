import { expect, onTestFinished, test, vi } from "vitest";
import { participantApi } from "@/lib/participant/protocol/participant-api";
import { assistantApi } from "../assistant-api";
import { failed } from "../controller/parts";
import { withTimeLimit } from "./time-limit";

test("a call on a dead connection fails as the network's fault, after the model's own limit", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const dead = (_url, { signal }) =>
    new Promise<Response>((_, reject) => signal.addEventListener("abort", reject));
  const ended = vi.fn();
  assistantApi(withTimeLimit(participantApi(dead, "p"), 60))
    .suggest({})
    .catch(failed)
    .then(ended);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(ended).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(15_000);
  expect(ended).toHaveBeenCalledWith({ outcome: "network" });
});

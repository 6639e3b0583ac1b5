import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 500;

/** Yields how many grades wait, whenever that changes, until none does. */
export async function* untilGraded(count: () => Promise<number>): AsyncGenerator<number> {
  let last = 0;
  for (let waiting = await count(); waiting > 0; waiting = await count()) {
    if (waiting !== last) yield waiting;
    last = waiting;
    await sleep(POLL_MS);
  }
}

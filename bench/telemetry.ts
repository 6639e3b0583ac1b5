import { setTimeout as delay } from "node:timers/promises";
import type { App } from "@/e2e/support/app";
import { joinHeadless } from "@/e2e/support/headless";
import type { ParticipantPage } from "@/e2e/support/participant";
import type { Fetch } from "@/lib/base/shared/api-client";
import { DELIVERY_MS } from "@/lib/participant/log/browser/event-log";
import { benchStudy, HUNDRED_LINES, readInstructions, withBrowser } from "./rig";
import type { Row } from "./row";

const KEY_MS = 100;
const keystrokes = (count: number): string =>
  "total = total + weight * value\n".repeat(count).slice(0, count);

/** Every request body, the snapshot and the file's paste included. */
async function bytesInBrowser(participant: ParticipantPage, study: string): Promise<number> {
  await readInstructions(participant, study);
  let bytes = 0;
  participant.page.on("request", (request) => {
    bytes += request.postDataBuffer()?.length ?? 0;
  });
  await participant.start();
  await participant.setCode(HUNDRED_LINES);
  const began = performance.now();
  for (const [index, key] of [...keystrokes(2000)].entries()) {
    await delay(began + index * KEY_MS - performance.now());
    await participant.page.keyboard.type(key);
  }
  await participant.saved();
  return bytes;
}

/** On a fake clock, since 20,000 keystrokes take half an hour. */
async function bytesHeadless(app: App, study: string, count: number): Promise<number> {
  let bytes = 0;
  let now = 0;
  const counting: Fetch = (url, init) => {
    bytes += Buffer.byteLength(String(init.body ?? ""));
    return app.transport(url, init);
  };
  const page = await joinHeadless(counting, study, {
    device: { monotonic: () => now, wall: () => Date.now() + now },
  });
  page.replace(HUNDRED_LINES);
  for (const key of keystrokes(count)) {
    page.type(key);
    now += KEY_MS;
    if (now % DELIVERY_MS > 0) continue;
    const clock = `/api/admin/participants/${page.view.participant}/clock`;
    await app.admin.send(clock, { body: { advanceMs: DELIVERY_MS } });
    await page.flush();
    // Under the limit on a participant's requests, which counts real minutes.
    await delay(110);
  }
  await page.flush();
  return bytes;
}

export function measureTelemetry(): Promise<Row[]> {
  return withBrowser({ latencyMs: 0, wordMs: 0, paragraphs: 1 }, async (app, visit) => {
    const study = await benchStudy(app, { suggestions: {} });
    const [bytes, few, many] = await Promise.all([
      visit().then((participant) => bytesInBrowser(participant, study)),
      bytesHeadless(app, study, 2000),
      bytesHeadless(app, study, 20_000),
    ]);
    return [
      {
        what: "Telemetry for 2,000 keystrokes at 10 a second",
        figure: `${(bytes / 1000).toFixed(1)} kB; 20,000 take ${(many / few).toFixed(1)}× as much`,
        target: "≤ 75 kB, and linear",
        met: bytes <= 75_000 && many / few <= 11,
        details: { headless2000: few, headless20000: many },
      },
    ];
  });
}

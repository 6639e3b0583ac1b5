import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import type { App } from "@/e2e/support/app";
import { exportPilot } from "@/e2e/support/data";
import { joinHeadless } from "@/e2e/support/headless";
import { seededRandom } from "@/lib/base/shared/random";
import { assistantApi } from "@/lib/participant/assistant/assistant-api";
import { DELIVERY_MS } from "@/lib/participant/log/browser/event-log";
import type { Page } from "@/lib/participant/log/page.fixture";
import { percentile } from "./statistics";

export const PACE = { latencyMs: 500, wordMs: 25, paragraphs: 5 };
const CHAT_EVERY_MS = 180_000;
const SUBMIT_EVERY_MS = 600_000;
export const SOLUTION = readFileSync("tasks/sales/solution.py", "utf8");

export interface Crowd {
  pages: Page[];
  /** Milliseconds from sending to confirmation, with when it was sent. */
  confirmations: { at: number; ms: number }[];
  faults: string[];
  chats: number;
  submissions: number;
  stop(): Promise<void>;
}

/** They join within `joiningMs`, type five keys a second, and now and then chat and submit. */
export function gather(app: App, study: string, size: number, joiningMs: number): Crowd {
  let typing = true;
  const chats: Promise<unknown>[] = [];
  const fault = (error: unknown): number => crowd.faults.push(String(error));

  async function chat(page: Page): Promise<void> {
    const reference = `chat.${++crowd.chats}`;
    const request = { attempt: page.attempt, reference, code: page.code };
    const outcome = await assistantApi(page.api).chat(
      { ...request, chat: [{ id: "q", role: "user", text: "Why?" }] },
      () => {},
    );
    if (outcome !== "ok") throw new Error(`A chat ended as ${outcome}`);
  }

  async function participate(index: number): Promise<void> {
    const random = seededRandom("load", index);
    await delay(random() * joiningMs);
    const page = await joinHeadless(app.transport, study);
    crowd.pages.push(page);
    page.replace(SOLUTION);
    let submitted = false;
    for (let next = performance.now(); typing; next += DELIVERY_MS) {
      await delay(next - performance.now());
      page.type(`# note ${String(index).padStart(7)}\n`);
      const at = performance.now();
      await page.flush().then(() => crowd.confirmations.push({ at, ms: performance.now() - at }), fault);
      if (page.view.stage.kind !== "period") continue;
      if (random() < DELIVERY_MS / CHAT_EVERY_MS) chats.push(chat(page).catch(fault));
      else if (!submitted && random() < DELIVERY_MS / SUBMIT_EVERY_MS) {
        submitted = true;
        crowd.submissions++;
        await page.handIn().catch(fault);
      }
    }
    // Handing in opens the next task, whose first event would otherwise stay unsent and count as lost.
    await page.flush();
  }

  const everyone = Array.from({ length: size }, (_, index) => participate(index).catch(fault));
  const stop = async (): Promise<void> => {
    typing = false;
    await Promise.all(everyone);
    await Promise.all(chats);
  };
  const crowd: Crowd = { pages: [], confirmations: [], faults: [], chats: 0, submissions: 0, stop };
  return crowd;
}

export async function lostEvents(app: App, study: string, { pages }: Crowd): Promise<number> {
  const stored = (await exportPilot(app, study)).events.filter(({ stream }) => stream > 0).length;
  return pages.reduce((sum, page) => sum + page.recorder.count, 0) - stored;
}

export function confirmationMs({ confirmations }: Crowd, from: number, to: number, share = 0.95): number {
  const within = confirmations.filter(({ at }) => at >= from && at < to).map(({ ms }) => ms);
  return Math.round(percentile(within, share));
}

import { setTimeout as delay } from "node:timers/promises";
import type { ParticipantPage } from "@/e2e/support/participant";
import { benchStudy, READING_MS, withBrowser } from "./rig";
import type { Row } from "./row";
import { startSlowLink } from "./slow-link";
import { median, trials } from "./statistics";
import { stockPyodideMs } from "./stock";

/** In the page: presses each button as soon as it works, and returns the time from navigation until the text shows. */
async function clickThrough({
  buttons,
  type,
  until,
}: {
  buttons: string[];
  type?: string;
  until: string;
}): Promise<number> {
  async function when<Found>(find: () => Found): Promise<NonNullable<Found>> {
    for (let found = find(); ; found = find()) {
      if (found) return found;
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  }
  for (const name of buttons) {
    const all = (): HTMLButtonElement[] => [...document.querySelectorAll("button")];
    (await when(() => all().find((button) => button.textContent === name && !button.disabled))).click();
  }
  if (type) {
    await when(() => document.activeElement?.closest(".monaco-editor"));
    document.execCommand("insertText", false, type);
  }
  await when(() =>
    document.querySelector(type ? ".view-lines" : "[aria-label=Output] pre")?.textContent?.includes(until),
  );
  return performance.now();
}

async function toFirstKeystroke({ page }: ParticipantPage, link: string): Promise<number> {
  await page.goto(link, { waitUntil: "commit" });
  return page.evaluate(clickThrough, { buttons: ["I agree to take part", "Start"], type: "§", until: "§" });
}

async function reloadToOutput(participant: ParticipantPage, imports: string): Promise<number[]> {
  return trials(5, async (index) => {
    // A new text each time, since the page restores the last run's output.
    await participant.setCode(`${imports}\nprint("run ${index}")`);
    await participant.saved();
    await delay(READING_MS / 2);
    await participant.page.reload({ waitUntil: "commit" });
    return participant.page.evaluate(clickThrough, { buttons: ["Run"], until: `run ${index}` });
  });
}

export async function measureColdStart(): Promise<Row[]> {
  const stock = await stockPyodideMs();
  const beside = (what: string, all: number[], most: number): Row => ({
    what,
    figure: `${(median(all) / stock).toFixed(2)}× stock (${(median(all) / 1000).toFixed(2)} s; stock ${(stock / 1000).toFixed(2)} s)`,
    target: `≤ ${most}×`,
    met: median(all) / stock <= most,
    details: { trialsMs: all.map(Math.round).join(" ") },
  });
  return withBrowser({ latencyMs: 0, wordMs: 0, paragraphs: 1 }, async (app, visit) => {
    const withNumpy = await benchStudy(app, { suggestions: {}, preview: true });
    const cold = await trials(5, async () => toFirstKeystroke(await visit(), "/s/demo"));
    const rows = [beside("Link → first keystroke in the tour, cold", cold, 0.6)];
    for (const [name, study, imports] of [
      ["without", "demo", ""],
      ["with", withNumpy, "import numpy"],
    ] as const) {
      const participant = await visit();
      await participant.begin(study);
      rows.push(
        beside(`Reload → Run's output, ${name} numpy`, await reloadToOutput(participant, imports), 0.5),
      );

      const link = await startSlowLink(app.url, 10e6);
      const ms = await toFirstKeystroke(await visit(), `${link.url}/s/${study}`).finally(link.close);
      const isTour = study === "demo";
      rows.push({
        what: `Link → first keystroke at 10 Mbit/s, ${name} numpy`,
        figure: `${(ms / 1000).toFixed(1)} s, ${(link.bytes() / 1e6).toFixed(1)} MB`,
        target: isTour ? "≤ 9.2 MB" : "",
        met: !isTour || link.bytes() <= 9.2e6,
      });
    }
    return rows;
  });
}

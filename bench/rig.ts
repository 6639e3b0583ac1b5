import { setTimeout as delay } from "node:timers/promises";
import { type Browser, chromium } from "@playwright/test";
import { type App, type AppOptions, startApp } from "@/e2e/support/app";
import { ParticipantPage } from "@/e2e/support/participant";
import { browserOptions } from "@/scripts/browser";
import { type Pace, startPacedModel } from "./paced-model";

/** A participant reads for longer than this, while Python's spare worker starts. */
export const READING_MS = 10_000;

export const HUNDRED_LINES = Array.from(
  { length: 20 },
  (_, index) =>
    `def step_${index}(values):\n    """Scales each value."""\n    scaled = [value * ${index} for value in values]\n    return sum(scaled) / len(scaled)\n`,
).join("\n");

/** One hour on the two numpy tasks, with this assistant. */
export function benchStudy(app: App, assistant: object): Promise<string> {
  return app.addStudy("need-help", {
    screening: [],
    conditions: { only: { assistant } },
    arms: { only: { conditions: ["only"] } },
    periods: [{ minutes: 60, tasksPerType: 2 }],
    tasks: { types: { numpy: ["sales", "weather"] }, order: "fixed", runSeconds: 600 },
    survey: [],
  });
}

export async function withApp<Result>(
  { pace, ...options }: AppOptions & { pace: Pace },
  measure: (app: App) => Promise<Result>,
): Promise<Result> {
  const model = await startPacedModel(pace);
  const app = await startApp({ ...options, env: { ...options.env, OPENAI_BASE_URL: model.url } });
  return measure(app).finally(() => app.stop().then(model.close));
}

/** `visit` gives a participant with an empty cache, and closes the one before. */
export function withBrowser<Result>(
  pace: Pace,
  measure: (app: App, visit: () => Promise<ParticipantPage>) => Promise<Result>,
): Promise<Result> {
  return withApp({ pace }, async (app) => {
    const browser = await chromium.launch(browserOptions());
    return measure(app, () => newVisitor(browser, app)).finally(() => browser.close());
  });
}

async function newVisitor(browser: Browser, app: App): Promise<ParticipantPage> {
  for (const earlier of browser.contexts()) await earlier.close();
  const context = await browser.newContext({ baseURL: app.url, viewport: { width: 1280, height: 720 } });
  // tsx wraps named functions in this, also those that are sent to the page.
  await context.addInitScript("globalThis.__name = (value) => value");
  return new ParticipantPage(await context.newPage(), app);
}

export async function readInstructions(participant: ParticipantPage, study: string): Promise<void> {
  await participant.consent(`/s/${study}`);
  await participant.button("Start").click({ trial: true, timeout: 120_000 });
  await delay(READING_MS);
}

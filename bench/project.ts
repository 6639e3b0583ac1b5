import { setTimeout as delay } from "node:timers/promises";
import type { App } from "@/e2e/support/app";
import { joinHeadless } from "@/e2e/support/headless";
import { seededRandom } from "@/lib/base/shared/random";
import { filesOf } from "@/lib/definitions/files/files";
import { shopStudy } from "@/lib/definitions/study/server/study.fixture";
import { shopFiles } from "@/lib/definitions/tasks/project.fixture";
import { loadTask, readTaskFolder } from "@/lib/definitions/tasks/server/read-task-folder";
import { DELIVERY_MS } from "@/lib/participant/log/browser/event-log";
import { HUNDRED_LINES, readInstructions, withApp, withBrowser } from "./rig";
import { type Row, timed } from "./row";
import { trials } from "./statistics";

const NO_MODEL = { latencyMs: 0, wordMs: 0, paragraphs: 1 };
const MODULES = 44;
const SUBMITTERS = 50;
const SUBMITTING_MS = 120_000;

/** In the page: from a click until the text is in the element, and that has been drawn. */
async function clickUntilShown({
  click,
  where,
  text,
}: Record<"click" | "where" | "text", string>): Promise<number> {
  const frame = (): Promise<unknown> => new Promise(requestAnimationFrame);
  const button = [...document.querySelectorAll("button")].find(
    (each) => each.title === click || each.textContent === click,
  );
  const began = performance.now();
  button?.click();
  do await frame();
  while (!document.querySelector(where)?.textContent?.includes(text));
  await new Promise((painted) => setTimeout(painted));
  return performance.now() - began;
}

export function measureProject(): Promise<Row[]> {
  const modules = Array.from({ length: MODULES }, (_, index) => [
    `starter/parts/part_${index}.py`,
    `MARK_${index}_ = 1\n${HUNDRED_LINES}`,
  ]);
  const tests = Array.from(
    { length: 20 },
    (_, index) =>
      `def test_${index}():\n    from parts.part_${index} import step_2\n    assert step_2([1, 2]) == ${index < 15 ? 3 : 4}\n`,
  );
  const shop = shopFiles(
    {},
    { ...Object.fromEntries(modules), "starter/tests/test_visible.py": tests.join("\n\n") },
  );
  return withBrowser(NO_MODEL, async (app, visit) => {
    const participant = await visit();
    await readInstructions(participant, await app.addPilot(await shopStudy({}, { shop })));
    await participant.start();
    const after = async (pauseMs: number, click: string, where: string, text: string): Promise<number> => {
      await delay(pauseMs);
      return participant.page.evaluate(clickUntilShown, { click, where, text });
    };
    // Each file is opened for the first time, and then again from its tab.
    const switches = await trials(2 * MODULES, (index) =>
      after(200, `parts/part_${index % MODULES}.py`, ".view-lines", `MARK_${index % MODULES}_`),
    );
    const runs = await trials(20, () =>
      after(1000, "Run tests", "[aria-label=Output] [role=status]", "15 of 20"),
    );
    return [
      timed("Switch files in a project of 50", switches, 50),
      timed("Run tests → results of 20 tests", runs, 1000),
    ];
  });
}

/** Everyone types throughout, and submits once at a random moment: half the solution, and half the starter. */
export function measureFeedback(): Promise<Row[]> {
  return withApp({ pace: NO_MODEL }, async (app) => {
    const folder = "tasks/harvest-report";
    const changes = { "tasks.submit": { feedback: "messages", untilPassed: true } };
    const study = await app.addPilot(await shopStudy(changes, { shop: await readTaskFolder(folder) }));
    const solution = filesOf((await loadTask(folder)).solution);
    const waits = await Promise.all(
      Array.from({ length: SUBMITTERS }, (_, index) =>
        submitOnce(app, study, index, index % 2 ? solution : {}),
      ),
    );
    return [timed(`Submit → feedback on 18 tests, ${SUBMITTERS} people in two minutes`, waits, 3000)];
  });
}

async function submitOnce(
  app: App,
  study: string,
  index: number,
  files: Record<string, string>,
): Promise<number> {
  const page = await joinHeadless(app.transport, study);
  for (const [path, text] of Object.entries(files)) page.write(path, text);
  page.path = "main.py";
  const typing = setInterval(() => {
    page.type("# a short note\n");
    void page.flush();
  }, DELIVERY_MS);
  const end = delay(SUBMITTING_MS);
  await delay(seededRandom("feedback", index)() * SUBMITTING_MS);
  const began = performance.now();
  while ((await page.submit(1))?.last?.pending);
  const wait = performance.now() - began;
  if ((await page.submit(1))?.last?.feedback?.allPassed !== index % 2 > 0)
    throw new Error("The feedback is wrong.");
  await end;
  clearInterval(typing);
  return wait;
}

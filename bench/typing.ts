import { setTimeout as delay } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { EDITOR_OPTIONS } from "@/components/workspace/monaco-loader";
import type { ParticipantPage } from "@/e2e/support/participant";
import type { Pace } from "./paced-model";
import { benchStudy, HUNDRED_LINES, readInstructions, withBrowser } from "./rig";
import type { Row } from "./row";
import { median, percentile, trials } from "./statistics";

const LINE = "total = total + weight * value\n";
const KEYS = LINE.repeat(6);

/** Types at about ten keys a second. Returns the time from each key to the end of the frame after it. */
async function keystrokeDelays(page: Page): Promise<number[]> {
  const recording = await page.evaluateHandle(() => {
    const delays: number[] = [];
    const over = new AbortController();
    function onKey({ timeStamp }: KeyboardEvent): void {
      // A message posted in an animation frame arrives once that frame is drawn.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => delays.push(performance.now() - timeStamp);
      requestAnimationFrame(() => port2.postMessage(null));
    }
    addEventListener("keydown", onKey, { capture: true, signal: over.signal });
    return { delays, over };
  });
  await page.keyboard.type(KEYS, { delay: 90 });
  return recording.evaluate(({ delays, over }) => {
    over.abort();
    return delays;
  });
}

async function inWorkspace(participant: ParticipantPage, stop: string): Promise<number> {
  const { page } = participant;
  await page.bringToFront();
  await page.getByLabel("Message", { exact: true }).fill("Explain this at length.");
  await page.keyboard.press("Enter");
  await participant.setCode(HUNDRED_LINES);
  const delays = await keystrokeDelays(page);
  // It is still there, or the trial was too easy.
  await participant.button(stop).click();
  await participant.button("Clear").click();
  await participant.saved();
  return percentile(delays, 0.95);
}

/** The same bundle, options, size and file, on a page with nothing else. */
async function openBareEditor({ page }: ParticipantPage): Promise<Page> {
  const script = await page.evaluate(
    () =>
      performance.getEntriesByType("resource").find(({ name }) => /editor-\w+\.js/.test(name))?.name ?? "",
  );
  const box = await page.locator(".monaco-editor").first().boundingBox();
  const bare = await page.context().newPage();
  await bare.route("**/bare", (route) =>
    route.fulfill({
      contentType: "text/html",
      body: `<link rel="stylesheet" href="${script.replace(/js$/, "css")}">
        <div style="width: ${box?.width}px; height: ${box?.height}px"></div>
        <script type="module">
          const { editor } = await import("${script}");
          window.bare = editor.create(document.querySelector("div"), ${JSON.stringify({ ...EDITOR_OPTIONS, language: "python" })});
        </script>`,
    }),
  );
  await bare.goto("/bare");
  await bare.locator(".view-lines").waitFor();
  return bare;
}

async function inBareEditor(page: Page): Promise<number> {
  await page.bringToFront();
  await page.evaluate(`bare.setValue(${JSON.stringify(HUNDRED_LINES)}); bare.focus()`);
  await page.keyboard.press("ControlOrMeta+End");
  await delay(1000);
  return percentile(await keystrokeDelays(page), 0.95);
}

export function measureTyping(): Promise<Row[]> {
  return compareTyping(
    { assistant: { suggestions: { idleSeconds: 600 }, preview: true }, stop: "End the reply" },
    [
      ["Keystroke → frame, p95, while chat streams", false],
      ["The same with Python looping beside both", true],
    ],
  );
}

/** `stop` is the button that ends the assistant's reply. */
export function compareTyping(
  { assistant, stop, calls }: { assistant: object; stop: string; calls?: Pace["calls"] },
  cases: [what: string, looping: boolean][],
): Promise<Row[]> {
  return withBrowser({ latencyMs: 0, wordMs: 25, paragraphs: 100, calls }, async (app, visit) => {
    const participant = await visit();
    await readInstructions(participant, await benchStudy(app, assistant));
    await participant.start();
    const bare = await openBareEditor(participant);
    async function compare(what: string, looping: boolean): Promise<Row> {
      const whileLooping = async (type: () => Promise<number>): Promise<number> => {
        if (!looping) return type();
        await participant.page.bringToFront();
        await participant.setCode("while True:\n    pass\n");
        await participant.button("Run").click();
        const p95 = await type();
        await participant.page.bringToFront();
        // It is still there, or the trial was too easy.
        await participant.button("Stop").click();
        return p95;
      };
      const rounds = await trials(5, async () => ({
        bare: await whileLooping(() => inBareEditor(bare)),
        ours: await whileLooping(() => inWorkspace(participant, stop)),
      }));
      const [ours = 0, baseline = 0] = (["ours", "bare"] as const).map((key) =>
        median(rounds.map((round) => round[key])),
      );
      return {
        what,
        figure: `${(ours / baseline).toFixed(2)}× (${ours.toFixed(1)} ms; bare Monaco ${baseline.toFixed(1)} ms)`,
        target: "≤ 1.2×",
        met: ours / baseline <= 1.2,
        details: {
          roundsMs: rounds.map((round) => `${round.ours.toFixed(1)}/${round.bare.toFixed(1)}`).join(" "),
        },
      };
    }
    const rows: Row[] = [];
    for (const [what, looping] of cases) rows.push(await compare(what, looping));
    return rows;
  });
}

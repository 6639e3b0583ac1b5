import type { Desk } from "./desk";
import { linesToWrite, nextStep } from "./intention";
import { run, runIntoError } from "./runs";
import { takeStep } from "./typing";
import { chat, readCard, steer } from "./use-assistant";

const STUCK_CHANCE = 0.12;
/** Of the time that a task takes, the share that goes on reading its statement. */
const READING_SHARE = 0.1;
const LINES_BETWEEN_BREAKS = 4;

/** Works on an attempt until the bot hands it in. `shareMs` is the period's length over its number of tasks. */
export async function work(desk: Desk, shareMs: number): Promise<"submit" | "skip"> {
  const { dice, traits } = desk.bot;
  const lines = linesToWrite(desk.code, desk.intended);
  const budgetMs = shareMs * dice.around(traits.pace, 0.3);
  const typingMs = lines.join("").length * traits.keyMs;
  const thinkingMs = Math.max(500, (budgetMs - typingMs) / (lines.length + 1));
  let linesLeft = dice.chance(STUCK_CHANCE) ? dice.whole(0, lines.length) : Infinity;

  await desk.wait(dice.around(budgetMs * READING_SHARE, 0.3));
  for (let step = nextStep(desk.code, desk.intended); step; step = nextStep(desk.code, desk.intended)) {
    if (linesLeft === 0) return giveUp(desk);
    await takeStep(desk, step);
    if (step.line.trim() === "") continue;
    linesLeft--;
    await think(desk, thinkingMs);
    if (
      !step.line.trimEnd().endsWith(":") &&
      dice.chance(1 / Math.min(LINES_BETWEEN_BREAKS, lines.length / 6))
    )
      await takeBreak(desk);
  }
  await run(desk, "run");
  await desk.pause(5);
  await run(desk, "submit");
  return "submit";
}

/** A pause, after which the bot may look at the cards that have come. */
async function think(desk: Desk, medianMs: number): Promise<void> {
  const { dice, traits } = desk.bot;
  await desk.wait(dice.around(medianMs * 0.6, 0.8));
  if (dice.chance(traits.curiosity / 2)) await readCard(desk);
}

/** What comes between stretches of typing. */
async function takeBreak(desk: Desk): Promise<void> {
  const { dice, traits, page } = desk.bot;
  const seekHelp = async (): Promise<void> => {
    if (dice.chance(traits.curiosity)) await readCard(desk);
    if (dice.chance(traits.chattiness)) await chat(desk);
  };
  if (dice.chance(0.25)) await runIntoError(desk, seekHelp);
  else if (dice.chance(0.6)) await run(desk, "run");
  if (dice.chance(traits.chattiness)) await chat(desk);
  await steer(desk);
  if (dice.chance(0.06)) {
    desk.record({ type: "focus_changed", visible: false, focused: false });
    await desk.pause(15);
    desk.record({ type: "focus_changed", visible: true, focused: true });
  }
  if (dice.chance(0.03)) {
    desk.record({ type: "instructions_toggled", open: true });
    await desk.pause(8);
    desk.record({ type: "instructions_toggled", open: false });
  }
  if (dice.chance(0.02) && !desk.pane.awaitedBatch) {
    await page.load();
    desk.record({ type: "snapshot", code: desk.code });
  }
  await page.flush();
}

/** Gets no further, and waits for Skip. */
async function giveUp(desk: Desk): Promise<"skip"> {
  while (desk.bot.page.time < desk.stage.attempt.skipAt) {
    await think(desk, 40_000);
    await takeBreak(desk);
  }
  await desk.pause(3);
  return "skip";
}

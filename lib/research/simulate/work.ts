import { type Files, sameCode, textOf } from "@/lib/definitions/files/files";
import type { Desk } from "./desk";
import { linesToWrite, nextStep } from "./intention";
import { run, runIntoError, runTests } from "./runs";
import { submitForFeedback } from "./submit";
import { takeStep } from "./typing";
import { chat, readCard, steer } from "./use-assistant";
import { lookAround, openNextFile } from "./use-files";

const STUCK_CHANCE = 0.12;
/** Of the time that a task takes, the share that goes on reading its statement. */
const READING_SHARE = 0.1;
const LINES_BETWEEN_BREAKS = 4;

/** Works on an attempt until the bot hands it in. `shareMs` is about how long a task should take. */
export async function work(desk: Desk, shareMs: number, solution: Files): Promise<"submit" | "skip"> {
  const { dice, traits } = desk.bot;
  const lines = Object.entries(desk.goal).flatMap(([path, text]) =>
    linesToWrite(textOf(desk.files, path), text),
  );
  const budgetMs = shareMs * dice.around(traits.pace, 0.3);
  const typingMs = lines.join("").length * traits.keyMs;
  const pace = {
    thinkingMs: Math.max(500, (budgetMs - typingMs) / (lines.length + 1)),
    breakChance: 1 / Math.min(LINES_BETWEEN_BREAKS, lines.length / 6),
    linesLeft: dice.chance(STUCK_CHANCE) ? dice.whole(0, lines.length) : Infinity,
  };

  await desk.wait(dice.around(budgetMs * READING_SHARE, 0.3));
  await lookAround(desk);
  while (await write(desk, pace)) {
    runTests(desk);
    await run(desk, "run");
    await desk.pause(5);
    if (!desk.stage.attempt.submissions) {
      await run(desk, "submit");
      return "submit";
    }
    const { isFinal, mayFinish } = await submitForFeedback(desk);
    const mended = { ...desk.goal, ...solution };
    const isStuck = sameCode(mended, desk.goal) || dice.chance(STUCK_CHANCE);
    if (isFinal || (mayFinish && isStuck)) return "submit";
    desk.record({ type: "feedback_closed" });
    if (isStuck) break;
    desk.goal = mended;
  }
  return giveUp(desk);
}

/** Types until the code is as intended. False if the bot gets stuck first. */
export async function write(
  desk: Desk,
  pace: Record<"thinkingMs" | "breakChance" | "linesLeft", number>,
): Promise<boolean> {
  while (openNextFile(desk)) {
    const step = nextStep(desk.code, desk.intended);
    if (!step) continue;
    if (pace.linesLeft === 0) return false;
    await takeStep(desk, step);
    if (step.line.trim() === "") continue;
    pace.linesLeft--;
    await think(desk, pace.thinkingMs);
    if (!step.line.trimEnd().endsWith(":") && desk.bot.dice.chance(pace.breakChance)) await takeBreak(desk);
  }
  return true;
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
    desk.snapshot();
  }
  await page.flush();
}

/** Gets no further, and waits for Skip. */
export async function giveUp(desk: Desk): Promise<"skip"> {
  while (desk.bot.page.time < desk.stage.attempt.skipAt) {
    await think(desk, 40_000);
    await takeBreak(desk);
  }
  await desk.pause(3);
  return "skip";
}

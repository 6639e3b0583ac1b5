import { type Files, textOf } from "@/lib/definitions/files/files";
import type { Desk } from "./desk";
import { linesToWrite } from "./intention";
import type { Script } from "./planter";
import { run } from "./runs";
import { submitForFeedback } from "./submit";
import { chat } from "./use-assistant";
import { giveUp, write } from "./work";

/** Of a task's time, what a bot takes before any effect is added. */
const USUAL_SHARE = 0.5;
const LEAST_MS = 10_000;

/** A bot that is to fail leaves a note and no solution, so it scores what the starting code scores. */
export function scriptedFiles(start: Files, solution: Files, { passes }: Script): Files {
  if (passes) return { ...start, ...solution };
  const path = Object.keys(solution).find((name) => name.endsWith(".py") && solution[name] !== start[name]);
  return path ? { ...start, [path]: `# I could not work this out.\n${textOf(start, path)}` } : start;
}

/** Works on an attempt that has a planted effect. The code is typed and graded like any other. */
export async function workToScript(desk: Desk, shareMs: number, script: Script): Promise<"submit" | "skip"> {
  const { dice, page, traits } = desk.bot;
  const ms = Math.max(LEAST_MS, dice.around(shareMs * USUAL_SHARE, 0.1) + script.extraMs);
  const handInAt = page.time + ms;
  const lines = Object.entries(desk.goal).flatMap(([path, text]) =>
    linesToWrite(textOf(desk.files, path), text),
  );
  traits.keyMs = Math.min(traits.keyMs, (0.25 * ms) / (lines.join("").length + 1));

  if (dice.chance(traits.chattiness)) await chat(desk);
  await write(desk, { thinkingMs: (0.1 * ms) / (lines.length + 1), breakChance: 0, linesLeft: Infinity });
  await run(desk, "run");
  await desk.wait(Math.max(0, handInAt - page.time));
  if (!desk.stage.attempt.submissions) return "submit";
  const { isFinal, mayFinish } = await submitForFeedback(desk);
  if (isFinal || mayFinish) return "submit";
  desk.record({ type: "feedback_closed" });
  return giveUp(desk);
}

import type { Desk } from "./desk";
import type { Step } from "./intention";

const TYPO_CHANCE = 0.03;
const MID_LINE_PAUSE_CHANCE = 0.015;

export async function takeStep(desk: Desk, { offset, removed, line }: Step): Promise<void> {
  const { dice, page } = desk.bot;
  await desk.getGoing();
  if (removed || desk.cursor !== offset) {
    desk.moveCursor(offset, removed.length);
    await desk.pause(0.8);
  }
  if (removed) desk.edit("typed", [offset, removed.length, ""]);
  const text = line.trim();
  if (line === "") return;
  if (text === "") return desk.edit("typed", [offset, 0, line]);
  // As an editor does, the new line and its indent come in one stroke.
  const start = line.indexOf(text);
  const [indent, end] = [line.slice(0, start), line.slice(start + text.length)];
  const isKnown = text.length > 20 && desk.code.includes(text);
  if (indent + end) desk.edit("typed", [offset, 0, indent + end]);
  desk.cursor = offset + start;
  if (isKnown && dice.chance(0.6)) desk.edit("own_paste", [desk.cursor, 0, text]);
  else await typeText(desk, text);
  desk.cursor = offset + line.length;
  page.recorder.seal();
}

/** Types at the cursor, with slips of the finger put right at once. */
export async function typeText(desk: Desk, text: string): Promise<void> {
  const { dice, traits } = desk.bot;
  const press = async (offset: number, deleted: number, key: string): Promise<void> => {
    await desk.wait(dice.around(traits.keyMs));
    desk.edit("typed", [offset, deleted, key]);
  };
  for (let rest = text; rest !== ""; ) {
    if (dice.chance(TYPO_CHANCE)) {
      await press(desk.cursor, 0, dice.pick([..."asdfjkl"]));
      await press(desk.cursor - 1, 1, "");
    }
    const [key = ""] = rest;
    await press(desk.cursor, 0, key);
    rest = rest.slice(key.length);
    if (dice.chance(MID_LINE_PAUSE_CHANCE)) rest = rest.slice(await hesitate(desk, rest));
  }
}

/** Pauses in a line. Returns how much of the rest a completion has written. */
async function hesitate(desk: Desk, rest: string): Promise<number> {
  await desk.pause(2.5);
  const text = desk.ghost?.text;
  if (!text || !rest.startsWith(text)) return 0;
  desk.acceptGhost();
  return text.length;
}

// What a bot does with whatever its condition offers. It sees the settings that a browser sees, and no name.
import { MAIN_FILE, textOf } from "@/lib/definitions/files/files";
import type { Actions } from "@/lib/participant/assistant/controller/actions";
import { longestBlock, pythonBlocks, splitFences } from "@/lib/participant/assistant/fences";
import { cardsIn } from "@/lib/participant/assistant/pane/cards";
import { messageToRetry, type Source } from "@/lib/participant/assistant/pane/pane";
import { suggestionMarkdown } from "@/lib/participant/assistant/pane/situation";
import type { Desk } from "./desk";
import { definedNames, intentionAfter } from "./intention";
import { followTurn } from "./use-agent";

const QUICK_KEY_MS = 170;
const PATIENCE_MS = 120_000;

const QUESTIONS = [
  (name: string) => `What does ${name} do?`,
  (name: string) => `Is anything wrong with ${name}?`,
  (name: string) => `How do I write tests for ${name}?`,
  () => "How do I sort a list by a key?",
  () => "how to take the mean of a numpy array along one axis",
  () => "Remind me how to write a class.",
];

export async function chat(desk: Desk): Promise<void> {
  const { dice, traits } = desk.bot;
  if (!desk.assistant?.settings.chat.enabled) return;
  const { actions } = desk.assistant;
  const text = dice.pick(QUESTIONS)(dice.pick(["this code", ...definedNames(desk.code)]));
  for (const word of text.split(" ")) {
    actions.type("message", text);
    await desk.wait(word.length * traits.keyMs);
  }
  actions.sendMessage();
  await readReply(desk, actions);
  if (dice.chance(0.05)) actions.chat.clear();
}

async function readReply(desk: Desk, actions: Actions, mayRetry = true): Promise<void> {
  if (desk.stage.assistant?.agent) return followTurn(desk, actions);
  await desk.wait(PATIENCE_MS, () => !desk.pane.awaitedReply);
  const reply = desk.pane.messages.at(-1);
  if (reply?.kind !== "reply") return;
  await desk.pause(7);
  await takeCode(desk, actions, { source: "message", sourceId: reply.id }, reply.text);
  if (!mayRetry || !messageToRetry(desk.pane) || !desk.bot.dice.chance(0.5)) return;
  actions.chat.retry();
  await readReply(desk, actions, false);
}

/** Pressing Suggest, and the controls that a condition may give. */
export async function steer(desk: Desk): Promise<void> {
  if (!desk.assistant) return;
  const { dice } = desk.bot;
  const { actions, settings } = desk.assistant;
  const { suggestions, context } = settings;
  if (context.goal && !desk.pane.goal && dice.chance(0.3)) {
    actions.type("goal", `Finish ${desk.stage.attempt.title}`);
    actions.saveGoal();
  }
  if (!suggestions || suggestions.shadow) return;
  const { pause, frequency } = suggestions.participantControl;
  if (pause && dice.chance(desk.pane.paused ? 0.5 : 0.04)) actions.pause(!desk.pane.paused);
  if (frequency && dice.chance(0.05)) actions.setFrequency(dice.pick(["less", "normal", "more"]));
  if (!suggestions.onRequest || !dice.chance(0.12)) return;
  actions.suggest();
  await desk.pause(6);
  await readCard(desk);
}

/** Opens one new card, if there is one, and does something with it. */
export async function readCard(desk: Desk): Promise<void> {
  const { dice } = desk.bot;
  const unread = cardsIn(desk.pane.rows).filter(({ touched }) => !touched);
  if (!desk.assistant || unread.length === 0) return;
  const { actions } = desk.assistant;
  if (dice.chance(0.08)) return actions.clearAll();
  const card = dice.pick(unread).suggestion;
  actions.toggle(card.id, true);
  await desk.pause(4);
  if (card.evidence.length > 0 && dice.chance(0.4)) actions.openEvidence(card, 0);
  if (card.action === "question" && dice.chance(0.5)) {
    actions.type(`answer:${card.id}`, "It should give back the result that the task asks for.");
    actions.answer(card.id);
    return readReply(desk, actions);
  }
  await takeCode(
    desk,
    actions,
    { source: "suggestion", sourceId: card.id },
    suggestionMarkdown(card),
    card.draft,
  );
  dice.pick([actions.accept, actions.delete, (id: string) => actions.toggle(id, false)])(card.id);
}

async function takeCode(
  desk: Desk,
  actions: Actions,
  source: Source,
  markdown: string,
  draft?: string,
): Promise<void> {
  const { dice } = desk.bot;
  const code = longestBlock(pythonBlocks(splitFences(markdown)))?.code;
  if (draft !== undefined || (code && desk.stage.assistant?.preview && dice.chance(0.5)))
    return preview(desk, actions, source);
  if (!code || !dice.chance(0.4)) return;
  actions.copied(source, code);
  await desk.pause(2);
  await adopt(desk, () => desk.editor.replaceCode(`${desk.code}\n${code}\n`, "assistant_paste"));
}

async function preview(desk: Desk, { previews }: Actions, source: Source): Promise<void> {
  const { dice, traits } = desk.bot;
  // A quick typist goes back to the editor, so the preview waits to be opened.
  desk.focused = traits.keyMs < QUICK_KEY_MS;
  previews.open(source);
  await desk.wait(PATIENCE_MS, () => desk.pane.preview?.code !== null || Boolean(desk.pane.preview.ready));
  if (desk.pane.preview?.ready) {
    await desk.pause(2);
    previews.open(source);
  }
  if (!desk.pane.preview) return;
  await desk.pause(5);
  if (dice.chance(0.4)) previews.close("hidden");
  else await adopt(desk, previews.accept);
}

/** Puts the assistant's code in the editor. What the bot has no use for, it undoes now or writes over later. */
async function adopt(desk: Desk, insert: () => void): Promise<void> {
  const files = desk.files;
  insert();
  // A preview may have opened another file.
  const before = textOf(files, desk.path);
  const meant = desk.goal[desk.path ?? MAIN_FILE] ?? before;
  const intended = intentionAfter(meant, before, desk.code);
  await desk.pause(2);
  if (intended === meant && desk.bot.dice.chance(0.6)) desk.editor.replaceCode(before, "undo");
  desk.goal = { ...desk.goal, [desk.path ?? MAIN_FILE]: intended };
}

// What a bot does with whatever its condition offers. It sees the settings that a browser sees, and no name.
import { assistantApi } from "@/lib/assistant/assistant-api";
import { longestBlock, pythonBlocks, splitFences } from "@/lib/assistant/fences";
import { answerId, messageToRetry, type Source } from "@/lib/assistant/panel";
import { cardsIn } from "@/lib/assistant/panel-cards";
import { suggestionMarkdown } from "@/lib/assistant/panel-situation";
import type { Suggestion } from "@/lib/assistant/suggestion";
import type { Desk } from "./desk";
import { definedNames, intentionAfter } from "./intention";

const QUICK_KEY_MS = 170;

const QUESTIONS = [
  (name: string) => `What does ${name} do?`,
  (name: string) => `Is anything wrong with ${name}?`,
  (name: string) => `How do I write tests for ${name}?`,
  () => "How do I sort a list by a key?",
  () => "how to take the mean of a numpy array along one axis",
  () => "Remind me how to write a class.",
];

export async function chat(desk: Desk): Promise<void> {
  const { dice, page, traits } = desk.bot;
  if (!desk.stage.assistant?.chat.enabled) return;
  const text = dice.pick(QUESTIONS)(dice.pick(["this code", ...definedNames(desk.code)]));
  for (const word of text.split(" ")) {
    desk.record({ type: "chat_typed" });
    await desk.wait(word.length * traits.keyMs);
  }
  await send(desk, page.newId(), text);
  if (dice.chance(0.05)) desk.record({ type: "chat_cleared" });
}

async function send(desk: Desk, message: string, question: string): Promise<void> {
  const { page, dice } = desk.bot;
  const reply = page.newId();
  desk.record({ type: "chat_sent", message, text: question, reply });
  await readReply(desk, reply);
  if (messageToRetry(desk.panel) !== message || !dice.chance(0.5)) return;
  const another = page.newId();
  desk.record({ type: "chat_retried", message, reply: another });
  await readReply(desk, another);
}

async function readReply(desk: Desk, reply: string): Promise<void> {
  const { page } = desk.bot;
  let text = "";
  const { outcome } = await desk.ask(reply, async (body) => ({
    outcome: await assistantApi(page.api).chat(body, (more, replace) => {
      text = replace ? more : text + more;
    }),
  }));
  await desk.pause(4);
  desk.record({ type: "chat_replied", message: reply, text, outcome });
  await desk.pause(7);
  await takeCode(desk, { source: "message", sourceId: reply }, text);
}

/** Pressing Suggest, and the controls that a condition may give. */
export async function steer(desk: Desk): Promise<void> {
  const { dice } = desk.bot;
  const { suggestions, context } = desk.stage.assistant ?? {};
  if (context?.goal && !desk.panel.goal && dice.chance(0.3))
    desk.record({ type: "goal_described", text: `Finish ${desk.stage.attempt.title}` });
  if (!suggestions || suggestions.shadow) return;
  const { pause, frequency } = suggestions.participantControl;
  if (pause && dice.chance(desk.panel.paused ? 0.5 : 0.04))
    desk.record({ type: "suggestions_paused", paused: !desk.panel.paused });
  if (frequency && dice.chance(0.05))
    desk.record({ type: "frequency_set", frequency: dice.pick(["less", "normal", "more"]) });
  if (!suggestions.onRequest || !dice.chance(0.12)) return;
  desk.record({ type: "suggest_pressed" });
  await desk.pause(6);
  await readCard(desk);
}

/** Opens one new card, if there is one, and does something with it. */
export async function readCard(desk: Desk): Promise<void> {
  const { dice } = desk.bot;
  const unread = cardsIn(desk.panel.rows).filter(({ touched }) => !touched);
  if (unread.length === 0) return;
  if (dice.chance(0.08)) {
    const suggestions = cardsIn(desk.panel.rows).map(({ suggestion }) => suggestion.id);
    return desk.record({ type: "suggestions_removed", reason: "cleared", suggestions });
  }
  const card = dice.pick(unread).suggestion;
  desk.record({ type: "suggestion_expanded", suggestion: card.id });
  await desk.pause(4);
  if (card.evidence.length > 0 && dice.chance(0.4))
    desk.record({ type: "evidence_opened", suggestion: card.id, index: 0 });
  if (card.action === "question" && dice.chance(0.5)) return answerCard(desk, card);
  await takeCode(desk, { source: "suggestion", sourceId: card.id }, suggestionMarkdown(card), card.draft);
  const type = dice.pick(["suggestion_accepted", "suggestion_deleted", "suggestion_collapsed"] as const);
  desk.record({ type, suggestion: card.id });
}

async function answerCard(desk: Desk, { id }: Suggestion): Promise<void> {
  const text = "It should give back the result that the task asks for.";
  desk.record({ type: "question_answered", suggestion: id, text });
  if (desk.stage.assistant?.chat.enabled) await send(desk, answerId(id), text);
}

async function takeCode(desk: Desk, source: Source, markdown: string, draft?: string): Promise<void> {
  const { dice } = desk.bot;
  const code = longestBlock(pythonBlocks(splitFences(markdown)))?.code;
  if (draft !== undefined || (code && desk.stage.assistant?.preview && dice.chance(0.5)))
    return preview(desk, source, markdown, draft);
  if (!code || !dice.chance(0.4)) return;
  desk.record({ type: "code_copied", ...source, text: code });
  await desk.pause(2);
  await adopt(desk, `${desk.code}\n${code}\n`, "assistant_paste");
}

async function preview(desk: Desk, source: Source, text: string, draft?: string): Promise<void> {
  const { dice, page, traits } = desk.bot;
  const id = page.newId();
  const closed = { type: "preview_closed", preview: id, edited: false } as const;
  desk.record({ type: "preview_requested", preview: id, ...source });
  const reply =
    draft === undefined
      ? await desk.ask(id, ({ attempt, reference, code }) =>
          assistantApi(page.api).preview({ attempt, reference, code, text }),
        )
      : ({ outcome: "ok", code: draft } as const);
  await desk.pause(2);
  if (reply.outcome === "nothing_to_merge") return desk.record({ ...closed, outcome: reply.outcome });
  if (reply.outcome !== "ok") return desk.record({ ...closed, outcome: "failed", cause: reply.outcome });
  // A quick typist has gone back to the editor by now, so the preview waits to be opened.
  if (draft === undefined && traits.keyMs < QUICK_KEY_MS) {
    desk.record({ type: "preview_ready", preview: id });
    await desk.pause(2);
  }
  desk.record({ type: "preview_shown", preview: id, code: reply.code });
  await desk.pause(5);
  if (dice.chance(0.4)) return desk.record({ ...closed, outcome: "hidden" });
  await adopt(desk, reply.code, "preview", () => desk.record({ ...closed, outcome: "accepted" }));
}

/** Puts the assistant's code in the editor. What the bot has no use for, it undoes now or writes over later. */
async function adopt(
  desk: Desk,
  code: string,
  origin: "preview" | "assistant_paste",
  then?: () => void,
): Promise<void> {
  const before = desk.code;
  const intended = intentionAfter(desk.intended, before, code);
  desk.replaceCode(code, origin);
  then?.();
  await desk.pause(2);
  if (intended === desk.intended && desk.bot.dice.chance(0.6)) desk.replaceCode(before, "undo");
  desk.intended = intended;
}

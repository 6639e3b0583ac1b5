import { toJson } from "@/lib/base/db/json";
import { AppError } from "@/lib/base/shared/errors";
import { answerProblem, isBlank, passes } from "@/lib/definitions/study/schema/answers";
import { itemsOf } from "@/lib/definitions/study/schema/items";
import type { Answer, Item, Question } from "@/lib/definitions/study/schema/question";
import { questionsInView, withOptionsShuffled } from "@/lib/definitions/study/shown-questions";
import { translator, WORDED } from "@/lib/definitions/texts/texts";
import { parseStage } from "@/lib/participant/protocol/stages";
import type { Change } from "./change-participant";
import { serverEventsOf } from "./server-events";

/** Checks and stores the answers to the questions that were in view, and returns those questions' items. */
export async function storeAnswers(
  change: Change,
  questions: Question[],
  answers: ReadonlyMap<string, Answer>,
): Promise<Item[]> {
  const { tx, study, participant, time, log } = change;
  const { id: participantId, stage } = participant;
  const t = translator(study);
  const inView = questionsInView(questions, (id) => answers.get(id));
  const items = inView.flatMap((question) => itemsOf(question, t));
  for (const item of items) {
    const problem = answerProblem(item, answers.get(item.id), t);
    if (problem) throw new AppError("invalid", `${item.text} ${problem}`, WORDED);
  }
  const given = items.flatMap((item) => {
    const answer = answers.get(item.id) ?? "";
    // A skipped attention check or quiz question is a failed one, so it gets a row too.
    if (isBlank(answer)) return item.attentionCheck || item.correct ? [{ item, answer }] : [];
    return [{ item, answer: inListedOrder(item, answer) }];
  });
  const condition = await conditionAskedAbout(change);
  await tx.answer.createMany({
    data: given.map(({ item, answer }) => ({
      participantId,
      stage,
      question: item.id,
      period: parseStage(stage).period,
      condition,
      valueJson: toJson(answer),
      attentionPassed: item.attentionCheck && passes(item.attentionCheck, answer),
      answeredAt: new Date(time),
    })),
  });
  const orders = inView
    .map((question) => withOptionsShuffled(question, participantId, stage))
    .flatMap((shown) => ("shuffle" in shown && shown.shuffle ? [[shown.id, shown.options] as const] : []));
  log({
    type: "answered",
    stage,
    answers: Object.fromEntries(given.map(({ item, answer }) => [item.id, answer])),
    ...(orders.length > 0 && { optionOrders: Object.fromEntries(orders) }),
  });
  return items;
}

/** So that the same choices read the same in the export, however they were shuffled. */
function inListedOrder(item: Item, answer: Answer): Answer {
  return item.type === "multiple" && item.shuffle && Array.isArray(answer)
    ? item.options.filter((option) => answer.includes(option))
    : answer;
}

/** A task's own condition, or the one that a period had by the participant's plan. */
async function conditionAskedAbout(change: Change): Promise<string | null> {
  const { period, position } = parseStage(change.participant.stage);
  if (period === null) return null;
  const [plan] = await serverEventsOf(change, ["assigned"]);
  const planned = plan?.periods[period - 1];
  return (position !== null && planned?.conditions?.[position - 1]) || planned?.condition || null;
}

import { AppError } from "@/lib/base/shared/errors";
import type { TimedEvent } from "@/lib/definitions/events/event";
import { filesOf, sameCode } from "@/lib/definitions/files/files";
import { parseTask } from "@/lib/definitions/tasks/parse-task";
import type { Task } from "@/lib/definitions/tasks/task";
import type { StageOf } from "@/lib/participant/protocol/session-view";
import { periodOf, questionsAt } from "@/lib/participant/protocol/stages";
import type { StudyDetail } from "@/lib/research/console/shared/study-detail";
import { answerSurvey } from "./answers";
import { type Bot, Desk, Stopped } from "./desk";
import { intendedFiles } from "./intention";
import type { BotResult } from "./request";
import { work } from "./work";

/** The server's clock runs on while a request is under way, so a bot stops this long before a deadline. */
const DEADLINE_MARGIN_MS = 5000;
/** A period with more tasks than this is not meant to be finished. */
const MOST_TASKS_A_PERIOD = 6;
const LATE_DELIVERY_CHANCE = 0.2;

/** What a bot knows that a participant does not: the screening rules and the solutions. */
export interface Crib {
  study: StudyDetail["study"];
  tasks: Task[];
}

export function cribOf({ study, files }: StudyDetail): Crib {
  return { study, tasks: Object.entries(files.tasks).map(([id, task]) => parseTask(id, task)) };
}

export async function passSurvey(
  { page, traits, dice }: Bot,
  { study }: Crib,
  stage: StageOf<"survey">,
): Promise<void> {
  const known = questionsAt(study, stage.id) ?? [];
  const questions = stage.questions.map((asked) => known.find(({ id }) => id === asked.id) ?? asked);
  page.time += Math.round(dice.around(8000) * questions.length);
  await page.act("/api/session/advance", { stage: stage.id, answers: answerSurvey(questions, traits, dice) });
}

/** Goes from wherever the bot stands to the end of its part. */
export async function takePart(bot: Bot, crib: Crib): Promise<BotResult> {
  const { page, dice, traits } = bot;
  const leavesIn = traits.leaves && dice.whole(1, crib.study.periods.length);
  let history: TimedEvent[] = [];
  for (;;) {
    const { stage, participant } = page.view;
    switch (stage.kind) {
      case "survey":
        await passSurvey(bot, crib, stage);
        break;
      case "instructions":
        history = [];
        page.time += Math.round(dice.around(40_000));
        await page.act("/api/session/advance", { stage: stage.id });
        break;
      case "period":
        await makeAttempt(bot, crib, { stage, history, leaving: stage.period === leavesIn });
        break;
      case "finish":
        await page.act("/api/session/advance", { stage: stage.id, eventCount: page.recorder.count });
        break;
      case "ended":
        if (stage.outcome === "full") throw new AppError("conflict", "The study had no place for a bot.");
        return { participant, status: stage.outcome, events: page.events };
    }
  }
}

async function makeAttempt(
  bot: Bot,
  { study, tasks }: Crib,
  { stage, history, leaving }: { stage: StageOf<"period">; history: TimedEvent[]; leaving: boolean },
): Promise<void> {
  const { page, dice, traits } = bot;
  const { id: attempt, starter: start, title, statement, count } = stage.attempt;
  // The study may have been edited since the bots read it.
  const alike = tasks.filter((known) => known.title === title && known.statement === statement);
  const solution = (alike.find((known) => sameCode(known.starter, start)) ?? alike[0])?.solution ?? start;
  const intended = intendedFiles({ start, solution }, traits, dice);
  const shareMs = (periodOf(study, stage.period).minutes * 60_000) / Math.min(count, MOST_TASKS_A_PERIOD);
  const leaveAt = leaving ? page.time + Math.round(shareMs * dice.between(0.05, 0.3)) : Infinity;
  const desk = new Desk(
    bot,
    stage,
    history,
    intended,
    Math.min(leaveAt, stage.deadline - DEADLINE_MARGIN_MS),
  );

  const action = await work(desk, shareMs, filesOf(solution)).catch((error: unknown) => {
    if (error instanceof Stopped) return null;
    throw error;
  });
  desk.assistant?.dispose();
  if (action) return page.act("/api/session/attempt", { attempt, action, code: desk.editor.all() });
  if (leaving && traits.leaves === "withdrawn") return page.act("/api/session/withdraw", {});
  if (!dice.chance(LATE_DELIVERY_CHANCE)) await page.flush();
  page.time = Math.max(page.time, stage.deadline + 1000);
  await (leaving ? page.leave() : page.act("/api/session"));
}

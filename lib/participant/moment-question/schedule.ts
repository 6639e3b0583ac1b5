import { seededRandom } from "@/lib/base/shared/random";
import type { ClientEvent, EventOf, TimedEvent } from "@/lib/definitions/events/event";
import type { MomentQuestionSettings } from "@/lib/definitions/study/schema/moment-question";

const SECOND = 1000;
/** After this long, as when the page was closed meanwhile, a question is no longer about "just now". */
const TOO_LATE_MS = 10 * SECOND;

/** When to ask. It is folded from a stretch's events, and reads nothing that the assistant did or drew. */
export interface Schedule {
  settings: MomentQuestionSettings;
  participant: string;
  attempt: string | null;
  /** When the task last came into view. Infinity while the tab is hidden. */
  inViewFrom: number;
  /** When the stretch began, for the first interval. */
  beganAt: number;
  /** The questions chosen so far, and the time of the last. */
  count: number;
  lastAt: number | null;
  planned: { moment: number; at: number } | null;
  open: { question: string; until: number } | null;
}

export function initialSchedule(settings: MomentQuestionSettings, participant: string): Schedule {
  return {
    settings,
    participant,
    attempt: null,
    inViewFrom: Infinity,
    beganAt: Infinity,
    count: 0,
    lastAt: null,
    planned: null,
    open: null,
  };
}

/** The choice has a seed of its own, and uses up the ration at once, whatever happens before the question is due. */
function afterMoment(schedule: Schedule, { number, time, unavailable }: EventOf<"moment">): Schedule {
  const { settings, participant, attempt, count, lastAt } = schedule;
  const at = time + settings.delaySeconds * SECOND;
  const isRationed =
    count >= settings.maxPerPeriod || (lastAt !== null && at < lastAt + settings.minGapSeconds * SECOND);
  if (unavailable || isRationed || (schedule.planned && time <= schedule.planned.at)) return schedule;
  if (seededRandom(participant, "question", attempt ?? "", number)() >= (settings.share ?? 0))
    return schedule;
  return { ...schedule, planned: { moment: number, at }, count: count + 1, lastAt: at };
}

export function reduceSchedule(schedule: Schedule, event: TimedEvent): Schedule {
  const { time } = event;
  switch (event.type) {
    case "snapshot":
      return {
        ...schedule,
        attempt: event.attempt,
        inViewFrom: time,
        beganAt: Math.min(schedule.beganAt, time),
        ...(event.attempt !== schedule.attempt && { planned: null, open: null }),
      };
    case "focus_changed":
      return { ...schedule, inViewFrom: event.visible ? Math.min(schedule.inViewFrom, time) : Infinity };
    case "moment":
      return afterMoment(schedule, event);
    case "moment_question_shown":
      return {
        ...schedule,
        planned: null,
        open: { question: event.question, until: time + schedule.settings.showSeconds * SECOND },
        ...(event.moment === undefined && { count: schedule.count + 1, lastAt: time }),
      };
    case "moment_question_answered":
    case "moment_question_expired":
      return schedule.open?.question === event.question ? { ...schedule, open: null } : schedule;
    default:
      return schedule;
  }
}

function nextQuestion(schedule: Schedule, now: number): { at: number; moment?: number } {
  const { settings, planned, lastAt, beganAt, inViewFrom } = schedule;
  if (planned && now <= planned.at + TOO_LATE_MS) return planned;
  if (settings.everySeconds === undefined || schedule.count >= settings.maxPerPeriod) return { at: Infinity };
  const due = (lastAt ?? beganAt) + settings.everySeconds * SECOND;
  return { at: Math.max(due, inViewFrom + settings.delaySeconds * SECOND) };
}

/** What to log next and when, if no event comes first. The time is Infinity if there is nothing. */
export function nextStep(schedule: Schedule, now: number): { at: number; event(id: string): ClientEvent } {
  const { at, moment } = nextQuestion(schedule, now);
  const { open } = schedule;
  if (open) {
    const { question, until } = open;
    return { at: Math.min(at, until), event: () => ({ type: "moment_question_expired", question }) };
  }
  return {
    at,
    event: (question) => ({ type: "moment_question_shown", question, ...(moment && { moment }) }),
  };
}

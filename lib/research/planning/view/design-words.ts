import { counted } from "@/lib/base/shared/counted";
import { conditionsInUse } from "@/lib/definitions/study/design";
import type { Condition } from "@/lib/definitions/study/schema/condition";
import type { Period } from "@/lib/definitions/study/schema/period";
import type { Question } from "@/lib/definitions/study/schema/question";
import type { Study } from "@/lib/definitions/study/schema/study";
import { type Design, labelIn } from "@/lib/research/analysis/data/design";
import { distinct } from "@/lib/research/analysis/statistics/describe";
import { listed } from "@/lib/research/analysis/view/format";
import { armSeries } from "@/lib/research/analysis/view/series";
import { bullets, markdownTable, plain } from "./markdown";

/** A study's conditions, arms, assignment and procedure, as blocks of Markdown. */
export function designWords(study: Study, design: Design): string[] {
  const name = (id: string): string => plain(labelIn(design.conditions, id));
  const arms = Object.entries(study.arms).map(([id, { conditions, order, weight }]) => {
    const varies = order === "counterbalanced" && distinct(conditions).length > 1;
    const had = varies
      ? `${listed(conditions.map(name))}, in counterbalanced order`
      : conditions.map(name).join(", then ");
    return [plain(armSeries(design, id).label), had, `${weight}`];
  });
  const { strata, screening, tasks } = study;
  const screens = screening.filter((question) => "screen" in question && question.screen);
  const stratum = strata?.question
    ? `the screening question \`${strata.question}\``
    : `the column “${plain(strata?.column ?? "")}” of the invitation list`;
  return [
    markdownTable(
      ["Condition", "Assistant"],
      conditionsInUse(study).map((id) => [name(id), assistantOf(study.conditions[id])]),
    ),
    markdownTable(["Arm", "Conditions", "Weight"], arms),
    bullets([
      screens.length > 0 &&
        `People are screened before assignment by ${listed(screens.map(({ text }) => `“${plain(text ?? "")}”`))}.`,
      arms.length > 1 &&
        `The server assigns each participant to an arm in random permuted blocks, from the seed ${study.seed}. The place of somebody who leaves is given to a later participant.`,
      strata && `Arms are balanced within the strata of ${stratum}.`,
      "Participants are not told the name of their arm, but they can see the assistant that they have.",
      `The order of tasks that are drawn by type is ${tasks.order}.`,
      tasks.submit.untilPassed &&
        "A task stays open until it passes every test, is skipped or has no tries or time left.",
    ]),
    "### Procedure",
    markdownTable(
      ["Period", "Role", "Minutes", "Condition", "Tasks", "Questions"],
      study.periods.map((period, index) => periodRow(study, period, index + 1, name)),
    ),
    ...(study.survey.length > 0 ? [`The final survey has ${idsOf(study.survey)}.`] : []),
  ];
}

function assistantOf(condition?: Condition): string {
  if (!condition?.assistant) return "None";
  const { chat, suggestions, preview, autocomplete, model } = condition.assistant;
  const parts = [
    chat.enabled && "chat",
    suggestions && "proactive suggestions",
    preview && "previews",
    autocomplete && "autocomplete",
  ];
  const modelName = model.name === undefined ? "[[the server's default model]]" : plain(model.name);
  return `With ${listed(parts.filter((part) => typeof part === "string"))}. Model: ${modelName}`;
}

function periodRow({ tasks }: Study, period: Period, number: number, name: (id: string) => string): string[] {
  const { minutes, taskMinutes, laterSession: later, taskSurvey, survey } = period;
  const when = later
    ? `${number}, in a new session that opens after ${counted(later.afterHours, "hour")} for ${counted(later.windowHours, "hour")}`
    : `${number}`;
  const questions = [
    taskSurvey.length > 0 && `After each task: ${idsOf(taskSurvey)}`,
    survey.length > 0 && idsOf(survey),
  ]
    .filter(Boolean)
    .join(". At its end: ");
  if (minutes === undefined) return [when, "reading or questions", "", "", "", questions];
  const fixed = Object.entries(period.taskConditions).map(
    ([type, id]) => `${name(id)} on ${plain(type)} tasks`,
  );
  const drawn = (period.taskTypes ?? Object.keys(tasks.types)).map((type) => {
    const ids = tasks.types[type] ?? [];
    return `${ids.length > period.tasksPerType ? `${period.tasksPerType} of ` : ""}${ids.map(plain).join(", ")}`;
  });
  return [
    when,
    period.role,
    taskMinutes ? `${minutes}, and ${taskMinutes} for a task` : `${minutes}`,
    [period.condition ? name(period.condition) : "The arm's", ...fixed].join("; "),
    period.tasks?.map(plain).join(", ") ?? drawn.join("; "),
    questions,
  ];
}

function idsOf(questions: Question[]): string {
  return questions.map(({ id }) => `\`${id}\``).join(", ");
}

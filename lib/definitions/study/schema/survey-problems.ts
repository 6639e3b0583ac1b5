import { TASK_OUTCOMES } from "./analysis";
import { isBattery, itemsOf, quizOf } from "./items";
import { type Mismatch, unknownName } from "./mismatch";
import type { Item, Question } from "./question";
import type { Study } from "./study";

type Path = Mismatch["path"];

/** Each list of questions, in the order in which a participant meets them. */
export function surveysOf({ screening, periods, survey }: Study): { questions: Question[]; path: Path }[] {
  return [
    { questions: screening, path: ["screening"] },
    ...periods.flatMap((period, index) =>
      (["taskSurvey", "survey"] as const).map((key) => ({
        questions: period[key],
        path: ["periods", index, key],
      })),
    ),
    { questions: survey, path: ["survey"] },
  ];
}

export function* surveyProblems(study: Study): Iterable<Mismatch> {
  // The same question may follow several periods, since the export says which period an answer is about.
  const outsidePeriods = new Set(Object.keys(study.optIns));
  yield* idProblems(study.screening, ["screening"], outsidePeriods);
  yield* idProblems(study.survey, ["survey"], outsidePeriods);
  const earlier = new Map<string, Item>(
    Object.entries(study.optIns).map(([id, text]) => [
      id,
      { type: "single", id, text, required: false, options: ["yes", "no"], shuffle: false },
    ]),
  );
  for (const { questions, path } of surveysOf(study)) {
    if (path[0] === "periods") yield* idProblems(questions, path, new Set(outsidePeriods));
    for (const [index, question] of questions.entries()) {
      const own = [...questionProblems(question), ...showIfProblems(study, question, earlier, questions)];
      for (const problem of own) yield { ...problem, path: [...path, index, ...problem.path] };
      for (const item of itemsOf(question)) earlier.set(item.id, item);
    }
  }
}

/** Questions, their items and quizzes share one column of the export. */
function* idProblems(questions: Question[], within: Path, taken: Set<string>): Iterable<Mismatch> {
  const quizzes = new Set<string>();
  for (const [index, question] of questions.entries()) {
    const path = [...within, index];
    for (const id of new Set([question.id, ...itemsOf(question).map((item) => item.id)])) {
      if (taken.has(id)) yield { path: [...path, "id"], message: `"${id}" names two questions` };
      if (id.length > 64) yield { path: [...path, "id"], message: `"${id}" is longer than 64 characters` };
      taken.add(id);
    }
    const quiz = isBattery(question) ? null : quizOf(question);
    const total = isBattery(question) ? question.id : quiz;
    if (TASK_OUTCOMES.some((outcome) => outcome === total))
      yield {
        path: [...path, quiz ? "quiz" : "id"],
        message: `the report has its own "${total}". Choose another id`,
      };
    if (quiz === null || quizzes.has(quiz)) continue;
    if (taken.has(quiz))
      yield { path: [...path, "quiz"], message: `"${quiz}" already names a question or another quiz` };
    quizzes.add(quiz);
    taken.add(quiz);
  }
}

function* questionProblems(question: Question): Iterable<Mismatch> {
  if ("min" in question && (question.min ?? -Infinity) >= (question.max ?? Infinity))
    yield { path: ["max"], message: "must be above min" };
  if (question.type === "slider") {
    const steps = (question.max - question.min) / question.step;
    if (Math.abs(steps - Math.round(steps)) > 1e-9)
      yield { path: ["step"], message: "must divide the distance from min to max evenly" };
  }
  if (question.type === "grid") {
    const rows = Object.keys(question.rows);
    if (rows.length === 0) yield { path: ["rows"], message: "a grid needs at least one row" };
    for (const row of question.reversed) yield* unknownName("row", row, rows, ["reversed"]);
    if (question.reversed.length > 0 && !question.total)
      yield { path: ["total"], message: "reversed rows need a total: mean or sum" };
  }
  if (!isBattery(question)) yield* itemProblems(question);
}

function* itemProblems(item: Item): Iterable<Mismatch> {
  const { correct } = item;
  if (item.quiz && !correct) yield { path: ["correct"], message: "a quiz question needs its right answer" };
  if (item.type === "number" && correct?.some((right) => !Number.isFinite(Number(right))))
    yield { path: ["correct"], message: "must be numbers, such as 2.5" };
  if (!("options" in item)) return;
  const { options } = item;
  if (new Set(options).size < options.length)
    yield { path: ["options"], message: "an option is listed twice" };
  for (const rule of ["screen", "attentionCheck"] as const) {
    for (const name of item[rule]?.oneOf ?? []) yield* unknownName("option", name, options, [rule, "oneOf"]);
  }
  for (const name of correct ?? []) yield* unknownName("option", name, options, ["correct"]);
  if (item.type !== "ranking" || !correct) return;
  if (correct.length !== options.length || new Set(correct).size !== options.length)
    yield { path: ["correct"], message: "list every option once, in the right order" };
  else if (!item.shuffle && correct.every((option, place) => option === options[place]))
    yield {
      path: ["shuffle"],
      message: "the options are in the right order already. Shuffle or reorder them",
    };
}

function* showIfProblems(
  study: Study,
  question: Question,
  earlier: ReadonlyMap<string, Item>,
  page: Question[],
): Iterable<Mismatch> {
  if (!question.showIf) return;
  const { arms, conditions, tasks, question: sourceId, oneOf, min, max } = question.showIf;
  const at = (key: string, message: string): Mismatch => ({ path: ["showIf", key], message });
  for (const arm of arms ?? []) yield* unknownName("arm", arm, Object.keys(study.arms), ["showIf", "arms"]);
  for (const id of conditions ?? [])
    yield* unknownName("condition", id, Object.keys(study.conditions), ["showIf", "conditions"]);
  for (const id of tasks ?? [])
    yield* unknownName("task", id, Object.values(study.tasks.types).flat(), ["showIf", "tasks"]);
  const assigned = (["arms", "conditions", "tasks"] as const).find((key) => question.showIf?.[key]);
  if (page === study.screening && assigned)
    yield at(assigned, "screening comes before anyone has an arm or a condition");
  const hasRule = [oneOf, min, max].some((part) => part !== undefined);
  if (sourceId === undefined) {
    if (hasRule) yield at("question", "name the question whose answer must pass");
    else if (!assigned) yield at("question", "choose arms, conditions, tasks or an earlier question");
    return;
  }
  yield* unknownName("earlier question", sourceId, [...earlier.keys()], ["showIf", "question"]);
  const source = earlier.get(sourceId);
  if (!source) return;
  if (!hasRule) yield at("options" in source ? "oneOf" : "min", `say which answers to "${sourceId}" show it`);
  if (source.type === "ranking") yield at("question", "a ranking cannot decide what is shown");
  // The browser follows a rule about its own page, and must not learn which answers pass.
  if ((source.correct || source.attentionCheck) && page.some((other) => other === source))
    yield at("question", `this could give away the right answer to "${sourceId}". Ask it on a later page`);
  if (!("options" in source)) return;
  for (const name of oneOf ?? []) yield* unknownName("option", name, source.options, ["showIf", "oneOf"]);
  if (!oneOf && hasRule) yield at("oneOf", `list the options of "${sourceId}" that show it`);
}

export function* strataProblems({ strata, screening, recruitment }: Study): Iterable<Mismatch> {
  if (!strata) return;
  const { question, column, cuts } = strata;
  const at = (key: string, message: string): Mismatch => ({ path: ["strata", key], message });
  if ((question === undefined) === (column === undefined))
    return yield at("question", "give either a screening question or a column of the invitation list");
  if (column !== undefined && recruitment.access !== "invitation")
    yield at("column", "a column needs personal links. Set recruitment.access to invitation");
  if (cuts.some((cut, index) => cut <= (cuts[index - 1] ?? -Infinity)))
    yield at("cuts", "list the values from the smallest to the largest");
  if (question === undefined) return;
  const items = screening.flatMap((asked) => itemsOf(asked));
  const ids = items.map(({ id }) => id);
  yield* unknownName("screening question", question, ids, ["strata", "question"]);
  const type = items.find(({ id }) => id === question)?.type;
  if (type === "text" || type === "multiple" || type === "ranking")
    yield at("question", "choose a single-choice or numeric question");
  if (type === "single" && cuts.length > 0) yield at("cuts", "only a numeric answer can be cut");
  if ((type === "number" || type === "slider") && cuts.length === 0)
    yield at("cuts", "a numeric answer needs cuts, or almost everyone would be in a stratum of their own");
}

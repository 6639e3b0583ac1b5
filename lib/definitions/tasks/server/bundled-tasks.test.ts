import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { useGrader } from "@/lib/base/python/server/grader.fixture";
import { checkTask } from "./check-task";
import { loadTask } from "./read-task-folder";

const grader = useGrader();

/** For each sub-task, slips that turn the solution into what a participant might write: [right, wrong]. */
const MISTAKES: Record<string, Record<string, [string, string][]>> = {
  storefront: {
    classes: [
      ["self.stock >= quantity", "self.stock > quantity"],
      ["product.price * quantity", "product.price"],
    ],
    discount: [
      ["self.discount / 100", "self.discount"],
      ["].discount = discount", "].discount += discount"],
      [" or not 0 <= discount <= 100", ""],
    ],
    status: [["self.orders.get(order_id)", "self.orders[order_id]"]],
  },
  todo: {
    overdue: [
      ["self.date_due < datetime.now()", "self.date_due > datetime.now()"],
      ["not self.completed and ", ""],
    ],
    "past-dates": [["if date_due and date_due <", "if date_due <"]],
    bug: [["pop(number - 1)", "pop()"]],
    "list-all": [["if show_completed or not task.completed", "if task.completed == show_completed"]],
    priority: [
      ["PRIORITIES.index(task.priority)", "task.priority"],
      [
        "for task in sorted(self.tasks, ",
        "for task in self.tasks.sort(key=lambda t: t.priority) or sorted(self.tasks, ",
      ],
    ],
  },
  sales: {
    totals: [["axis=(1, 2, 3)", "axis=(1, 2)"]],
    cumulative: [["cumsum(axis=0)", "cumsum(axis=1)"]],
    "top-products": [["-monthly_totals(data), axis=1)[:, :k]", "monthly_totals(data), axis=1)[:, -k:]"]],
    correlation: [
      [", rowvar=False", ""],
      ["corrcoef(monthly_totals(data)", "corrcoef(data.reshape(-1, 100)"],
    ],
  },
  weather: {
    classify: [
      ["data <= 0", "data < 0"],
      ["data >= 30", "data > 30"],
    ],
    clip: [["np.clip(data, -10, 40)", "data[(data >= -10) & (data <= 40)]"]],
    moving: [['"valid"', '"same"']],
    weekly: [
      [".mean()", ".sum() / 7"],
      ["range(0, len(data), 7)", "range(0, len(data) - 6, 7)"],
    ],
  },
};

test.each(readdirSync("tasks"))("%s passes its check", async (id) => {
  const { problems, warnings } = await checkTask(grader, await loadTask(`tasks/${id}`));
  expect([...problems, ...warnings]).toEqual([]);
});

test.runIf(process.env.FULL_TESTS).each([
  ["clock", "time"],
  ["hires", "hires"],
  ["tariffs", "rates"],
])("in car-club, fixing %s.py alone earns the sub-task %s and nothing else", async (name, subtask) => {
  const task = await loadTask("tasks/car-club");
  const path = `carclub/${name}.py`;
  const score = await grader.grade(task, { ...task.starter, [path]: task.solution[path] });
  for (const { id, passed, total } of score.subtasks) expect(passed, id).toBe(id === subtask ? total : 0);
});

describe.each(Object.entries(MISTAKES))("%s", async (id, mistakes) => {
  const task = await loadTask(`tasks/${id}`);

  test("has at least 12 tests, and gives nothing for the starter or an empty file", async () => {
    const starter = await grader.grade(task, task.starter);
    expect(starter.total).toBeGreaterThanOrEqual(12);
    expect(starter).toMatchObject({ passed: 0, parses: true });
    expect(await grader.grade(task, "")).toMatchObject({ passed: 0, parses: true });
  });

  test("accepts a differently written solution", async () => {
    const score = await grader.grade(task, readFileSync(`lib/definitions/tasks/fixtures/${id}.py`, "utf8"));
    expect(score.subtasks.flatMap(({ tests }) => tests.filter(({ passed }) => !passed))).toEqual([]);
  });

  test.each(task.subtasks.map((subtask) => subtask.id))(
    "catches a plausible mistake in %s",
    async (subtask) => {
      for (const [right, wrong] of mistakes[subtask]) {
        expect(task.solution).toContain(right);
        const score = await grader.grade(task, task.solution.replace(right, wrong));
        const { passed, total } = score.subtasks.find((result) => result.id === subtask);
        expect(score.parses).toBe(true);
        expect(passed, wrong).toBeLessThan(total);
      }
    },
  );
});

test("the demo's grade book raises on Run, so that it shows a debugging suggestion", async () => {
  const task = await loadTask("tasks/grade-book");
  const tests = "import runpy\ndef test_average_run():\n    runpy.run_path('main.py')";
  const score = await grader.grade({ ...task, tests }, task.starter);
  expect(score.subtasks[0].tests[0].error).toContain("ZeroDivisionError");
});

// A bot runs no Python. It logs a clean run, or types a known fault and logs the error that Python gives for it.
import { testFilesIn } from "@/lib/base/python/project";
import type { RunResult } from "@/lib/base/python/run-result";
import { MAIN_FILE, textOf } from "@/lib/definitions/files/files";
import type { Desk } from "./desk";
import { definedNames } from "./intention";
import { typeText } from "./typing";

type RunError = NonNullable<RunResult["error"]>;

export async function run(desk: Desk, cause: "run" | "submit", error: RunError | null = null): Promise<void> {
  const { dice, page } = desk.bot;
  if (desk.stage.attempt.project?.entry === null) return;
  const id = page.newId();
  const durationMs = Math.round(dice.around(120));
  const source = desk.code.split("\n")[(error?.line ?? 1) - 1]?.trim();
  const place = `  File "${desk.path ?? MAIN_FILE}", line ${error?.line}, in <module>\n    ${source}\n`;
  const text = `Traceback (most recent call last):\n${place}${error?.type}: ${error?.message}\n`;
  desk.record({ type: "run_started", run: id, cause });
  page.time += durationMs;
  desk.record({
    type: "run_finished",
    run: id,
    outcome: error ? "error" : "ok",
    output: error ? [{ channel: "stderr", text }] : [],
    truncated: false,
    error,
    durationMs,
  });
}

/** Logs that a project's visible tests all pass. */
export function runTests(desk: Desk): void {
  const tests = testFilesIn(desk.files).flatMap((path) =>
    definedNames(textOf(desk.files, path))
      .filter((name) => name.startsWith("test"))
      .map((name) => ({ name: `${path}::${name}`, outcome: "passed" as const, error: null })),
  );
  if (tests.length === 0) return;
  const run = desk.newId();
  const durationMs = Math.round(desk.bot.dice.around(500));
  desk.record({ type: "run_started", run, cause: "tests" });
  desk.page.time += durationMs;
  desk.record({
    type: "run_finished",
    run,
    outcome: "ok",
    output: [],
    truncated: false,
    error: null,
    durationMs,
    tests,
  });
}

/** Adds a faulty statement at the end and runs it. Once `puzzle` is over, it takes the statement out again. */
export async function runIntoError(desk: Desk, puzzle: () => Promise<void>): Promise<void> {
  const { dice } = desk.bot;
  if (desk.path?.endsWith(".py") === false) return;
  const { path } = desk;
  const name = dice.pick(["result", ...definedNames(desk.code)]);
  const misspelt = name.slice(0, -1) + name.slice(-1).repeat(2);
  const [statement, type, message] = dice.pick([
    [`print(${misspelt})`, "NameError", `name '${misspelt}' is not defined`],
    ['if __name__ == "__main__"\n    print("done")', "SyntaxError", "expected ':'"],
    ['print("total: " + 3)', "TypeError", 'can only concatenate str (not "int") to str'],
  ] as const);
  const line = desk.code.split("\n").length + 1;
  desk.moveCursor(desk.code.length);
  await typeText(desk, `\n${statement}`);
  const cause = dice.chance(0.1) && !desk.stage.attempt.submissions ? "submit" : "run";
  await desk.pause(1);
  await run(desk, cause, { type, message, line, path: desk.path });
  await desk.pause(6);
  if (cause === "submit") desk.record({ type: "submit_cancelled" });
  await puzzle();
  await desk.getGoing();
  if (path) desk.open(path);
  const offset = desk.code.lastIndexOf(`\n${statement}`);
  if (offset >= 0) desk.edit("typed", [offset, statement.length + 1, ""]);
}

import type { Score } from "../score";

export function tally(
  task: { subtasks: { id: string; title: string }[] },
  tests: { name: string; subtask: string }[],
  failures: (string | null)[],
  parses: boolean,
): Score {
  const subtasks = task.subtasks.map(({ id, title }) => {
    const results = tests.flatMap(({ name, subtask }, index) => {
      if (subtask !== id) return [];
      const failure = failures[index];
      return failure === null
        ? { name, passed: true }
        : { name, passed: false, error: storable(String(failure)) };
    });
    return {
      id,
      title,
      passed: results.filter(({ passed }) => passed).length,
      total: results.length,
      tests: results,
    };
  });
  return {
    passed: subtasks.reduce((sum, { passed }) => sum + passed, 0),
    total: tests.length,
    parses,
    subtasks,
  };
}

/** Postgres refuses U+0000 and lone surrogates, and an exception's message can hold both. */
function storable(text: string): string {
  return text.slice(0, 600).toWellFormed().replaceAll("\0", "\ufffd");
}

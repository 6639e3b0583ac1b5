import type { FixedBug } from "./goal";
import { countIn, topicWords } from "./words";

const GENERIC_FILE = /^(__init__|__main__|index|main|mod|lib|utils?|helpers?|common|core|others?|base)$/i;

/**
 * A title from what most of the bugs share: the modules changed, and at most one word of their summaries.
 * A word that belongs to one bug alone never appears, nor a file that did not exist at the base.
 */
export function nameGoal(bugs: Pick<FixedBug, "summary" | "files">[], filesAtBase: Set<string>): string {
  const modules = commonestFirst(
    bugs.map((bug) => bug.files.filter((file) => filesAtBase.has(file)).map(moduleName)),
  );
  const area =
    modules
      .filter(([, count], rank) => rank === 0 || (rank === 1 && count > bugs.length / 2))
      .map(([name]) => name)
      .join(" and ") || "project's";

  const areaWords = topicWords(area);
  const summaries = bugs.map((bug) => topicWords(bug.summary));
  const [stem] =
    commonestFirst(summaries.map((words) => words.keys())).find(
      ([word, count]) => count >= 2 && count > bugs.length / 2 && !areaWords.has(word),
    ) ?? [];
  const theme = stem && summaries.find((words) => words.has(stem))?.get(stem);
  return `Make the ${area} code more reliable${theme ? ` (theme: ${theme})` : ""}`;
}

function commonestFirst(lists: Iterable<string>[]): [string, number][] {
  return [...countIn(lists)].sort((a, b) => b[1] - a[1]);
}

function moduleName(path: string): string {
  const [file = "", folder] = path.split("/").reverse();
  const name = file.replace(/\.[^.]*$/, "");
  return (GENERIC_FILE.test(name) && folder ? folder : name).replace(/[_-]+/g, " ").trim();
}

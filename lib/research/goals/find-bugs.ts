import { isFix, isSourceFile, withoutReferences } from "./fix-rules";
import { type Commit, DAY, type FixedBug } from "./goal";
import { closedNumbers, linkTickets, type Ticket } from "./tracker";
import { topicWords } from "./words";

const MAX_SUMMARY = 300;
const MAX_DETAILS = 600;
/** A judge cannot score an insight against "Fix bug". */
const MIN_SUMMARY_WORDS = 2;

/** The bugs that a history fixed, oldest first. Commits for one issue, or with one message, are one bug. */
export function findBugs(
  commits: Commit[],
  options: { issues: Ticket[]; pulls: Ticket[]; windowDays: number },
): FixedBug[] {
  const ticketsOf = linkTickets(commits, options);
  const reverted = new Set(commits.map(({ body }) => /This reverts commit ([0-9a-f]+)/.exec(body)?.[1]));
  const bugs: FixedBug[] = [];
  const byKey = new Map<string, FixedBug>();

  for (const commit of commits.toSorted((a, b) => a.time - b.time || (a.hash < b.hash ? -1 : 1))) {
    const tickets = ticketsOf(commit);
    if (reverted.has(commit.hash) || !isFix(commit, tickets)) continue;
    const text = describe(commit, tickets[0]);
    const numbers = [
      ...tickets.map(({ number }) => number),
      ...closedNumbers(`${commit.subject}\n${commit.body}`),
    ];
    const keys = [...numbers.map((number) => `#${number}`), text.summary.toLowerCase()].filter(Boolean);

    let bug = keys
      .map((key) => byKey.get(key))
      .find((earlier) => earlier && commit.time - earlier.start <= options.windowDays * DAY);
    if (!bug) {
      bug = { ...text, commits: [], files: [], start: commit.time, end: commit.time };
      bugs.push(bug);
    } else if (!isInformative(bug.summary)) Object.assign(bug, text);
    bug.commits.push(commit);
    bug.files = [...new Set([...bug.files, ...commit.files.filter(isSourceFile)])];
    bug.end = commit.time;
    for (const key of keys) byKey.set(key, bug);
  }
  return bugs.filter((bug) => isInformative(bug.summary));
}

function isInformative(summary: string): boolean {
  return topicWords(summary).size >= MIN_SUMMARY_WORDS;
}

function describe(commit: Commit, ticket: Ticket | undefined): { summary: string; details: string } {
  const body = commit.body.replace(/^([\w-]+-by|change-id):.*$/gim, "").trim();
  const titles = [ticket?.title ?? "", commit.subject, body.split("\n\n")[0] ?? ""].map(withoutReferences);
  const details = ticket ? [commit.subject, body, ticket.body].filter(Boolean).join("\n") : body;
  return {
    summary: (titles.find(isInformative) ?? "").slice(0, MAX_SUMMARY),
    details: details.slice(0, MAX_DETAILS),
  };
}

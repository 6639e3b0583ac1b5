import { z } from "zod";
import type { Commit } from "./goal";

const referencesSchema = z.array(z.object({ number: z.int() })).nullish();

/** The output of `gh issue list --json` or `gh pr list --json`. The two share one series of numbers. */
export const trackerSchema = z.array(
  z.object({
    number: z.int(),
    title: z.string(),
    body: z.string().nullish(),
    labels: z.array(z.object({ name: z.string() })).nullish(),
    mergeCommit: z.object({ oid: z.string() }).nullish(),
    commits: z.array(z.object({ oid: z.string() })).nullish(),
    closingIssuesReferences: referencesSchema,
  }),
);
export type Ticket = z.infer<typeof trackerSchema>[number];

const CLOSING = /\b(?:(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?):? ?(?:issue ?#?|gh-|#)|issue[ _]?#?)(\d+)/gi;

/** The issues that a message says it deals with. */
export function closedNumbers(text: string): number[] {
  return [...text.matchAll(CLOSING)].map((match) => Number(match[1]));
}

/** Finds the issues and pull requests behind a commit, issues first. */
export function linkTickets(
  commits: Commit[],
  { issues, pulls }: { issues: Ticket[]; pulls: Ticket[] },
): (commit: Commit) => Ticket[] {
  const byNumber = new Map([...pulls, ...issues].map((ticket) => [ticket.number, ticket]));
  const parentsOf = new Map(commits.map((commit) => [commit.hash, commit.parents]));
  const pullOf = new Map<string, Ticket>();
  for (const pull of pulls) {
    if (pull.mergeCommit === null) continue;
    const merge = pull.mergeCommit?.oid;
    // A merge commit is never a fix itself, so the branch's last commit stands for it.
    const tip = merge && parentsOf.get(merge)?.[1];
    for (const hash of [merge, tip, ...(pull.commits ?? []).map(({ oid }) => oid)]) {
      if (hash) pullOf.set(hash, pull);
    }
  }
  const lookUp = (numbers: number[]): Ticket[] => numbers.flatMap((number) => byNumber.get(number) ?? []);

  return (commit) => {
    const pull = pullOf.get(commit.hash) ?? byNumber.get(Number(/\(#(\d+)\)\.?$/.exec(commit.subject)?.[1]));
    const closed = lookUp([
      ...closedNumbers(`${commit.subject}\n${commit.body}`),
      ...(pull?.closingIssuesReferences ?? []).map(({ number }) => number),
      ...closedNumbers(`${pull?.title ?? ""}\n${pull?.body ?? ""}`),
    ]);
    return [...new Set(pull ? [...closed, pull] : closed)];
  };
}

import { counted } from "@/lib/base/shared/counted";
import { type ClusterSettings, clusterBugs } from "../cluster";
import { findBugs } from "../find-bugs";
import type { FixedBug, Goal } from "../goal";
import { nameGoal } from "../name-goal";
import { bugSimilarity, DEFAULT_THRESHOLD } from "../similarity";
import { type Ticket, trackerSchema } from "../tracker";
import { commonAncestor, git, openRepository } from "./git";
import { readHistory } from "./read-history";
import { readJsonFile } from "./read-json-file";
import { fingerprint } from "./results-file";

export interface MineOptions extends Omit<ClusterSettings, "threshold"> {
  threshold?: number;
  ref: string;
  since?: string;
  /** Files that the GitHub CLI exported. */
  issues?: string;
  pulls?: string;
  embeddings?: { model: string; embed: (texts: string[]) => Promise<number[][]> };
  onProgress?: (message: string) => void;
}

export interface MinedGoals {
  format: 1;
  repository: string;
  mining: ClusterSettings & {
    head: string;
    since?: string;
    similarity: string;
    commits: number;
    bugs: number;
    /** Of the goals as mined, to tell whether they have been edited. */
    fingerprint: string;
  };
  goals: Goal[];
}

export async function mineGoals(path: string, options: MineOptions): Promise<MinedGoals> {
  const { windowDays, minBugs, maxBugs, embeddings, since, onProgress } = options;
  const repository = await openRepository(path);
  const [issues, pulls] = await Promise.all([readTickets(options.issues), readTickets(options.pulls)]);
  onProgress?.("Reading the history");
  const { head, commits } = await readHistory(repository, options);
  const bugs = findBugs(commits, { issues, pulls, windowDays });

  onProgress?.(`Clustering ${counted(bugs.length, "bug")} from ${counted(commits.length, "commit")}`);
  const similarity = bugSimilarity(bugs, await embeddings?.embed(bugs.map((bug) => bug.summary)));
  const threshold = options.threshold ?? DEFAULT_THRESHOLD[embeddings ? "embeddings" : "lexical"];
  const settings = { windowDays, threshold, minBugs, maxBugs };

  const goals: Goal[] = [];
  for (const cluster of clusterBugs(bugs, similarity, settings)) {
    const goal = await toGoal(repository, cluster, minBugs);
    if (goal) goals.push(goal);
  }
  const counts = { commits: commits.length, bugs: bugs.length, fingerprint: fingerprint(goals) };
  const mining = { head, since, similarity: embeddings?.model ?? "lexical", ...settings, ...counts };
  return { format: 1, repository, mining, goals };
}

async function readTickets(file: string | undefined): Promise<Ticket[]> {
  return file ? readJsonFile(file, trackerSchema) : [];
}

async function toGoal(repository: string, cluster: FixedBug[], minBugs: number): Promise<Goal | null> {
  // By ancestry and not by date: a fix made on a branch can be older than commits that lack it.
  const parents = cluster.flatMap((bug) => bug.commits.flatMap((commit) => commit.parents));
  const base = await commonAncestor(repository, parents);
  if (!base) return null;

  const changed = [...new Set(cluster.flatMap((bug) => bug.files))];
  const listing = await git(repository, ["ls-tree", "-r", "-z", "--name-only", base, "--", ...changed]);
  const filesAtBase = new Set(listing.split("\0"));
  // No agent could find a bug in files that were written after the base.
  const bugs = cluster.filter((bug) => bug.files.some((file) => filesAtBase.has(file)));
  if (bugs.length < minBugs) return null;
  if (bugs.length < cluster.length) return toGoal(repository, bugs, minBugs);

  return {
    title: nameGoal(bugs, filesAtBase),
    base,
    bugs: bugs.map(({ summary, details, commits }) => ({
      summary,
      ...(details && { details }),
      commits: commits.map((commit) => commit.hash),
    })),
  };
}

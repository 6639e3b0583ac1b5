import { AppError } from "@/lib/base/shared/errors";
import type { Commit } from "../goal";
import { git, resolveCommit } from "./git";

const MAX_COMMITS = 250_000;
const MAX_SUBJECT = 500;
const MAX_BODY = 5000;

export async function readHistory(
  repository: string,
  { ref, since }: { ref: string; since?: string },
): Promise<{ head: string; commits: Commit[] }> {
  const head = await resolveCommit(repository, ref);
  if (!head) {
    const lack = ref === "HEAD" ? "no commits" : `no branch, tag or commit named "${ref}"`;
    throw new AppError("not_found", `${repository} has ${lack}.`);
  }
  const range = [...(since ? [`--since=${since}T00:00:00Z`] : []), head, "--"];
  const count = Number(await git(repository, ["rev-list", "--count", ...range]));
  if (count > MAX_COMMITS) {
    throw new AppError(
      "too_large",
      `The history has ${count} commits, and the limit is ${MAX_COMMITS}. Use --since.`,
    );
  }
  // Plumbing commands, so that nobody's log or diff settings change the result or start a program.
  const hashes = await git(repository, ["rev-list", ...range]);
  const format = "--format=%x00/%H %ct %P%x00%s%x00%b";
  const log = await git(
    repository,
    [
      "diff-tree",
      "--stdin",
      "--always",
      "--root",
      "-r",
      "-z",
      "--name-only",
      "--no-renames",
      "--encoding=UTF-8",
      format,
    ],
    hashes,
  );
  // No path starts with a slash, and a message that does lacks the hash and time.
  return {
    head,
    commits: log
      .split(/\0\/(?=[0-9a-f]{40,64} \d+ )/)
      .slice(1)
      .map(parseCommit),
  };
}

function parseCommit(record: string): Commit {
  const [header = "", subject = "", body = "", ...files] = record.split("\0");
  const [hash = "", time, ...parents] = header.trim().split(" ");
  return {
    hash,
    parents,
    time: Number(time),
    subject: subject.slice(0, MAX_SUBJECT),
    body: body.slice(0, MAX_BODY),
    files: files.map((file) => file.replace(/^\n/, "")).filter(Boolean),
  };
}

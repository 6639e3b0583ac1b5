import { execFile } from "node:child_process";
import { realpath } from "node:fs/promises";
import { AppError } from "@/lib/base/shared/errors";

const MAX_OUTPUT_BYTES = 520_000_000;

/** Git's own variables, as a hook sets them, would point at another repository. */
function gitEnvironment(): NodeJS.ProcessEnv {
  const environment = { ...process.env };
  for (const name of ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"])
    delete environment[name];
  // No protocol is allowed, so that a partial clone cannot fetch into the repository.
  return { ...environment, GIT_ALLOW_PROTOCOL: "", GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" };
}

/** Runs a reading command. Gives null where git answers "none" by exiting with 1. */
export function gitBytes(repository: string, args: string[], input = ""): Promise<Buffer | null> {
  const command = [
    "-C",
    repository,
    "--no-replace-objects",
    "--literal-pathspecs",
    "-c",
    "core.fsmonitor=false",
    ...args,
  ];
  return new Promise((resolve, reject) => {
    const options = { env: gitEnvironment(), encoding: "buffer", maxBuffer: MAX_OUTPUT_BYTES } as const;
    const child = execFile("git", command, options, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (error.code === 1 && stderr.length === 0) resolve(null);
      else reject(explain(repository, error.code, stderr.toString().trim() || error.message));
    });
    // A git that exits early reports why through the callback.
    child.stdin?.on("error", () => {}).end(input);
  });
}

function explain(repository: string, code: unknown, message: string): AppError {
  if (code === "ENOENT")
    return new AppError("unavailable", "The goal benchmark needs git, which is not installed.");
  if (/not a git repository|Not a directory/.test(message)) {
    return new AppError("invalid", `${repository} is not a git repository.`);
  }
  if (/promisor|transport '.*' not allowed/.test(message)) {
    return new AppError("invalid", `${repository} is a partial clone. Clone it again without --filter.`);
  }
  return new AppError("invalid", `git could not read ${repository}: ${message}`);
}

export async function git(repository: string, args: string[], input?: string): Promise<string> {
  return (await gitBytes(repository, args, input))?.toString() ?? "";
}

/** The real path of a repository with its whole history, bare or not. */
export async function openRepository(path: string): Promise<string> {
  const repository = await realpath(path).catch(() => {
    const hint = /^(\w+:\/\/|git@)/.test(path) ? " Clone it first, and give the folder." : "";
    throw new AppError("not_found", `${path} does not exist.${hint}`);
  });
  const [shallow, prefix] = (
    await git(repository, ["rev-parse", "--is-shallow-repository", "--show-prefix"])
  ).split("\n");
  if (prefix) {
    throw new AppError(
      "invalid",
      `${path} is not a git repository, but the folder ${prefix} of one. Give its top folder.`,
    );
  }
  if (shallow === "true") {
    throw new AppError(
      "invalid",
      `${path} is a shallow clone, so its history is cut off. Run "git fetch --unshallow" in it.`,
    );
  }
  return repository;
}

/** The full hash of a commit, or null if the repository has none by that name. */
export async function resolveCommit(repository: string, name: string): Promise<string | null> {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`];
  return (await git(repository, args)).trim() || null;
}

/** The latest commit that all of these descend from or are, or null if their histories are unrelated. */
export async function commonAncestor(repository: string, commits: string[]): Promise<string | null> {
  return (await git(repository, ["merge-base", "--octopus", ...commits])).trim() || null;
}

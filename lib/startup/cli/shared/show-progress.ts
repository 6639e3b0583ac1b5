import { describeProgress, type JobProgress } from "@/lib/base/shared/job-progress";
import type { HeavyJob } from "@/lib/research/heavy-work/server/heavy-jobs";
import { type ConsoleOptions, consoleClient } from "./console-client";

const INTERVAL_MS = 3000;

/** Prints the server's progress with a job every few seconds, until the work ends. */
export async function showProgress<Result>(
  options: ConsoleOptions,
  job: HeavyJob,
  work: () => Promise<Result>,
): Promise<Result> {
  const client = consoleClient(options);
  const over = new AbortController();
  const timer = setInterval(async () => {
    const reply = await client
      .json<{ jobs: JobProgress[] }>("/api/admin/progress", { signal: over.signal })
      .catch(() => null);
    for (const line of describeProgress(reply?.jobs.filter((each) => each.job === job) ?? []))
      console.error(line);
  }, INTERVAL_MS);
  return work().finally(() => {
    clearInterval(timer);
    over.abort();
  });
}

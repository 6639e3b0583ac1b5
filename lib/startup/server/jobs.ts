import { availableParallelism } from "node:os";
import { forgetOldCounts } from "@/lib/base/http/rate-limit";
import type { Services } from "@/lib/base/services/services";
import { gradeNext } from "@/lib/participant/grading/server/grade-next";
import { closeDuePeriods, refillPlaces } from "@/lib/participant/progress/server/sweep";

const GRADERS = Math.min(Math.ceil(availableParallelism() / 2), 4);

export interface Jobs {
  /** Has the graders look for work now rather than at their next turn. */
  wake(): void;
  /** Resolves once the work under way has ended. */
  stop(): Promise<void>;
}

export function startJobs(services: Services): Jobs {
  const upSince = services.now();
  let stopped = false;

  /** Runs the job again at once if it returns true, and otherwise after the interval. */
  function repeat(
    name: string,
    intervalMs: number,
    job: () => Promise<unknown>,
  ): { wake(): void; done: Promise<void> } {
    let wake = (): void => {};
    async function loop(): Promise<void> {
      while (!stopped) {
        const woken = new Promise<void>((resolve) => {
          wake = resolve;
        });
        const more = await job().catch((error: unknown) =>
          services.log.error({ err: error, job: name }, "job failed"),
        );
        const timer = setTimeout(wake, intervalMs);
        if (more !== true) await woken;
        clearTimeout(timer);
      }
    }
    return { wake: () => wake(), done: loop() };
  }

  const graders = Array.from({ length: GRADERS }, () => repeat("grading", 1000, () => gradeNext(services)));
  const all = [
    ...graders,
    repeat("deadlines", 1000, () => closeDuePeriods(services)),
    repeat("refills", 20_000, () => refillPlaces(services, upSince)),
    repeat("rate limits", 60_000, () => forgetOldCounts(services)),
  ];
  return {
    wake() {
      for (const grader of graders) grader.wake();
    },
    async stop() {
      stopped = true;
      for (const job of all) job.wake();
      await Promise.all(all.map((job) => job.done));
    },
  };
}

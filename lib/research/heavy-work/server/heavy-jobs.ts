import type { Services } from "@/lib/base/services/services";

/** Loaded on demand, so that a thread holds only the code of the jobs that it has run. */
const JOBS = {
  export: async () => (await import("@/lib/research/export/server/export-response")).exportResponse,
  report: async () => (await import("@/lib/research/analysis/server/report-response")).reportResponse,
  backup: async () => (await import("@/lib/research/backup/server/make-backup")).makeBackup,
  restore: async () => (await import("@/lib/research/backup/server/restore-backup")).restoreBackup,
  import: async () =>
    (await import("@/lib/research/console/tasks/server/stream-task-import")).streamTaskImport,
  derive: async () => (await import("@/lib/research/export/server/derived-participants")).deriveAhead,
};

export type HeavyJob = keyof typeof JOBS;
type InputOf<Job extends HeavyJob> = Parameters<Awaited<ReturnType<(typeof JOBS)[Job]>>>[1] & object;
type Run = (services: Services, input: object, signal?: AbortSignal) => Response | Promise<Response>;

/** Runs a job away from the thread that serves participants. */
export async function runHeavyJob<Job extends HeavyJob>(
  services: Services,
  job: Job,
  input: InputOf<Job>,
  signal?: AbortSignal,
): Promise<Response> {
  if (services.heavyThreads) return services.heavyThreads.run(job, input, signal);
  return ((await JOBS[job]()) as Run)(services, input, signal);
}

import type { ReactNode } from "react";
import { Spinner } from "@/components/ui/spinner";
import { describeProgress, type JobProgress } from "@/lib/base/shared/job-progress";
import { useApi } from "@/lib/research/console/shared/browser/api";

/** Exports, reports and backups that the server is working on, whoever started them. */
export function JobsUnderWay(): ReactNode {
  const { data } = useApi<{ jobs: JobProgress[] }>("/progress", {
    refreshInterval: 1500,
    dedupingInterval: 1000,
  });
  const lines = describeProgress(data?.jobs ?? []);
  return lines.length > 0 && <Spinner label={lines.join(" · ")} />;
}

"use client";

import type { ReactNode } from "react";
import { useAction } from "@/components/ui/use-action";
import { counted } from "@/lib/base/shared/counted";
import {
  describeScoring,
  type ProgressScoring,
} from "@/lib/research/console/progress-scores/progress-scores";
import { adminApi, useApi } from "@/lib/research/console/shared/browser/api";
import { BusyButton } from "../controls";
import { Box, ErrorNotice, Loaded, Section } from "../page";
import { useStudy } from "../study-context";

const refreshInterval = (scoring?: ProgressScoring): number => (scoring?.waiting ? 2000 : 0);

export function ProgressScoringSection(): ReactNode {
  const path = `${useStudy().path}/progress-scores`;
  const query = useApi<ProgressScoring>(path, { refreshInterval });
  const start = useAction(() => query.mutate(adminApi.json<ProgressScoring>(path, { body: {} })));
  return (
    <Section
      title="Progress through time"
      description="Scores the code at each minute, run and randomised moment, for the replay, the report and the export. It runs in the background, after all other grading."
    >
      <Loaded query={query}>
        {(scoring) => {
          const { attempts, scored, waiting, failed, fault } = scoring;
          return (
            <Box className="space-y-3">
              <div className="flex flex-wrap items-center gap-4">
                <BusyButton
                  busy={start.busy}
                  disabled={scored + waiting >= attempts}
                  onClick={() => start.run()}
                >
                  Score progress
                </BusyButton>
                {waiting > 0 && (
                  <progress
                    aria-label="Attempts scored"
                    value={scored}
                    max={attempts}
                    className="h-2 w-56 accent-accent"
                  />
                )}
                <p role="status" className="text-[13px] text-muted tabular-nums">
                  {attempts === 0 ? "No attempt has been graded yet." : `${describeScoring(scoring)}.`}
                  {waiting > 0 && " You can leave this page."}
                </p>
              </div>
              <ErrorNotice error={start.error} />
              {failed > 0 && (
                <ErrorNotice
                  error={`${counted(failed, "attempt")} could not be scored. Press Score progress to try again. The cause was: ${fault}`}
                />
              )}
            </Box>
          );
        }}
      </Loaded>
    </Section>
  );
}

"use client";

import { Download } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Box, EmptyState, Loaded, Section } from "@/components/console/page";
import { useStudy } from "@/components/console/study-context";
import { buttonClass } from "@/components/ui/button";
import { useAction } from "@/components/ui/use-action";
import { REPORT_STYLE } from "@/lib/research/analysis/html/style";
import { adminApi, useApi } from "@/lib/research/console/shared/browser/api";
import type { PlanningView } from "@/lib/research/planning/request";
import type { PowerView } from "@/lib/research/planning/view/power-view";
import { PowerForm } from "./power-form";

export function StudyPlan(): ReactNode {
  const { version } = useStudy();
  // A result belongs to the version that it was simulated from.
  return <VersionPlan key={version} />;
}

function VersionPlan(): ReactNode {
  const { id, path, version } = useStudy();
  const query = useApi<PlanningView>(`${path}/power?version=${version}`, { revalidateOnFocus: false });
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);
  const simulation = useAction((body: object) => {
    running.current = new AbortController();
    return adminApi.json<PowerView>(`${path}/power`, { body, signal: running.current.signal });
  });
  const { result } = simulation;
  const draft = result
    ? `data:text/markdown;charset=utf-8,${encodeURIComponent(result.preregistration.toWellFormed())}`
    : `/api/admin${path}/preregistration`;

  return (
    <Section
      title="Plan"
      description={`Simulate version ${version} to see how many participants it needs. The draft preregistration describes its design and analysis, and includes the result shown here.`}
      actions={
        <a href={draft} download={`${id}-preregistration.md`} className={buttonClass()}>
          <Download /> Draft preregistration
        </a>
      }
    >
      <Loaded query={query}>
        {({ outcomes: [first, ...others], participants }) =>
          first ? (
            <div className="grid items-start gap-4 lg:grid-cols-[21rem_minmax(0,1fr)]">
              <PowerForm outcomes={[first, ...others]} participants={participants} simulation={simulation} />
              <div aria-live="polite">
                {result ? (
                  <Box>
                    <style>{REPORT_STYLE}</style>
                    {/* The HTML file's own rendering, which escapes all text. */}
                    <div className="report mx-auto" dangerouslySetInnerHTML={{ __html: result.html }} />
                  </Box>
                ) : simulation.busy ? (
                  <EmptyState title="Simulating">
                    This takes a few seconds, or a minute or two for time to pass.
                  </EmptyState>
                ) : (
                  <EmptyState title="No result yet">
                    Enter the smallest effect that would matter, and press Simulate.
                  </EmptyState>
                )}
              </div>
            </div>
          ) : (
            <EmptyState title="This design has nothing to compare">
              It has only one condition, or its conditions are confounded with periods or tasks. On the Design
              tab, add an arm or counterbalance the order.
            </EmptyState>
          )
        }
      </Loaded>
    </Section>
  );
}

"use client";

import { memo, type ReactNode } from "react";
import { useSWRConfig } from "swr";
import { BusyButton } from "@/components/console/controls";
import { Spinner } from "@/components/ui/spinner";
import { useAction } from "@/components/ui/use-action";
import { adminApi } from "@/lib/research/console/shared/browser/api";
import type { Recording } from "@/lib/research/replay/recording";
import type { Replay } from "@/lib/research/replay/replay";
import { latestAt } from "@/lib/research/replay/track";

export const SCORE_LANE_PIXELS = 30;

/** The share of hidden tests passed, as steps from one scored time to the next. */
export const ScoreSteps = memo(function ScoreSteps({ replay, y }: { replay: Replay; y: number }): ReactNode {
  const { scores, duration } = replay;
  const steps = scores.map(({ at, passed, total }) => `H${at} V${100 - (100 * passed) / total}`);
  const line = `M0 100 ${steps.join(" ")} H${duration}`;
  return (
    <svg
      aria-hidden="true"
      y={y + 3}
      height={SCORE_LANE_PIXELS - 5}
      viewBox={`0 0 ${duration || 1} 100`}
      preserveAspectRatio="none"
      className="pointer-events-none overflow-visible text-success"
    >
      <rect width={duration} height={100} className="fill-sunken" />
      <path d={`${line} V100 Z`} className="fill-current opacity-20" />
      <path d={line} vectorEffect="non-scaling-stroke" className="fill-none stroke-[1.5] stroke-current" />
    </svg>
  );
});

/** The score at the playhead, or the way to get it. */
export function ScoreReading({
  recording: { studyId, attempt, progress },
  replay,
  at,
}: {
  recording: Recording;
  replay: Replay;
  at: number;
}): ReactNode {
  const { mutate } = useSWRConfig();
  const start = useAction(async () => {
    await adminApi.json(`/studies/${studyId}/progress-scores`, { body: { attempt: attempt.id } });
    await mutate(`/attempts/${attempt.id}`);
  });
  const score = latestAt(replay.scores, at);
  if (progress?.status === "done")
    return score && <span className="text-muted">{`${score.passed} of ${score.total} tests passed`}</span>;
  if (progress && progress.status !== "failed") return <Spinner label="Scoring progress" />;
  if (attempt.closedAt === null || !attempt.score?.total) return null;
  return (
    <>
      <BusyButton size="sm" busy={start.busy} onClick={() => start.run()}>
        Score progress
      </BusyButton>
      {(start.error || progress) && <span className="text-danger">{start.error ?? "Scoring failed."}</span>}
    </>
  );
}

"use client";

import Link from "next/link";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Loaded } from "@/components/console/page";
import { Badge } from "@/components/ui/badge";
import { buttonClass } from "@/components/ui/button";
import { useApi } from "@/lib/research/console/shared/browser/api";
import { humanise } from "@/lib/research/console/shared/wording";
import { momentInLink, replayPath } from "@/lib/research/replay/link";
import type { Recording } from "@/lib/research/replay/recording";
import { AttemptStatusBadge } from "./attempt-status";
import { Player } from "./player";

const REFRESH_MS = 5000;
const SCORING_REFRESH_MS = 1500;

function refreshInterval(recording?: Recording): number {
  if (["queued", "running"].includes(recording?.progress?.status ?? "")) return SCORING_REFRESH_MS;
  return recording?.attempt.status === "in_progress" ? REFRESH_MS : 0;
}

function Heading({ studyId, attempt, siblings, task }: Recording): ReactNode {
  const { participantId, period, conditionLabel, mode, score } = attempt;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <h2 className="font-semibold text-[15px]">{task.title}</h2>
      <p className="text-[13px] text-muted">
        <span className="font-mono">{participantId}</span> · period {period} · {conditionLabel}
        {score && ` · ${score.passed} of ${score.total} tests`}
      </p>
      <AttemptStatusBadge status={attempt.status} />
      {attempt.exclusion !== null && (
        <Badge tone="danger">
          <span className="max-w-64 truncate" title={attempt.exclusion}>
            Excluded: {attempt.exclusion}
          </span>
        </Badge>
      )}
      {mode !== "live" && <Badge tone="warning">{humanise(mode)} data</Badge>}
      <nav aria-label="This participant's attempts" className="ml-auto flex flex-wrap gap-1">
        {siblings.map(({ id, task: name }, index) => (
          <Link
            key={id}
            href={replayPath(studyId, id)}
            prefetch={false}
            aria-current={id === attempt.id ? "page" : undefined}
            className={buttonClass({ variant: id === attempt.id ? "secondary" : "ghost", size: "sm" })}
          >
            {index + 1}. {name}
          </Link>
        ))}
      </nav>
    </div>
  );
}

export function AttemptReplay({ attemptId }: { attemptId: string }): ReactNode {
  const start = momentInLink(useSearchParams().get("t"));
  const query = useApi<Recording>(`/attempts/${attemptId}`, { refreshInterval });
  return (
    <Loaded query={query}>
      {(recording) => (
        <div className="-mt-3 -mb-24 space-y-2.5 pb-3">
          <Heading {...recording} />
          <Player key={`${attemptId} ${start}`} recording={recording} start={start} />
        </div>
      )}
    </Loaded>
  );
}

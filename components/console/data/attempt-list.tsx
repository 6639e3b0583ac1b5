"use client";

import { Play } from "lucide-react";
import Link from "next/link";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { AttemptStatusBadge } from "@/components/replay/attempt-status";
import { Badge } from "@/components/ui/badge";
import { buttonClass } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { Table } from "@/components/ui/table";
import { minutesAndSeconds } from "@/lib/base/shared/minutes-and-seconds";
import type { Paged } from "@/lib/base/shared/paging";
import { MODES } from "@/lib/definitions/study/vocabulary";
import { useApi } from "@/lib/research/console/shared/browser/api";
import { dateAndTime, humanise } from "@/lib/research/console/shared/wording";
import { replayPath } from "@/lib/research/replay/link";
import type { AttemptSummary } from "@/lib/research/replay/recording";
import { EmptyState, Loaded, Section } from "../page";
import { Pager, SearchBox } from "../paged";

const COLUMNS = ["Participant", "Mode", "Task", "Condition", "Status", "Tests", "Length", "Opened", "Labels"];

function AttemptRow({ studyId, attempt }: { studyId: string; attempt: AttemptSummary }): ReactNode {
  const { id, participantId, task, score, openedAt, closedAt } = attempt;
  return (
    <tr>
      <td className="space-x-2 whitespace-nowrap">
        <span className="font-mono text-xs">{participantId}</span>
        {attempt.exclusion !== null && <Badge tone="danger">Excluded</Badge>}
      </td>
      <td>{humanise(attempt.mode)}</td>
      <td>{task}</td>
      <td className="max-w-64 break-words">{attempt.conditionLabel}</td>
      <td>
        <AttemptStatusBadge status={attempt.status} />
      </td>
      <td>{score && `${score.passed} of ${score.total}`}</td>
      <td>{closedAt !== null && minutesAndSeconds(closedAt - openedAt)}</td>
      <td className="whitespace-nowrap">{dateAndTime(openedAt)}</td>
      <td>{attempt.labels > 0 && attempt.labels}</td>
      <td className="py-1! text-right">
        <Link
          href={replayPath(studyId, id)}
          prefetch={false}
          aria-label={`Replay ${task} by ${participantId}`}
          className={buttonClass({ size: "sm" })}
        >
          <Play /> Replay
        </Link>
      </td>
    </tr>
  );
}

export function AttemptList({ studyId }: { studyId: string }): ReactNode {
  const linked = useSearchParams().get("search") ?? "";
  const [filter, setFilter] = useState({ search: linked, mode: "", page: 1 });
  const { search, mode, page } = filter;
  const parameters = new URLSearchParams({
    study: studyId,
    search,
    page: String(page),
    ...(mode && { mode }),
  });
  const query = useApi<Paged<AttemptSummary>>(`/attempts?${parameters}`, { keepPreviousData: true });

  const filters = (
    <>
      <SearchBox
        label="Participant, task or condition"
        value={search}
        onChange={(text) => setFilter({ mode, search: text, page: 1 })}
      />
      <div className="w-32">
        <Select
          aria-label="Mode"
          value={mode}
          onChange={({ target }) => setFilter({ search, mode: target.value, page: 1 })}
        >
          <option value="">All modes</option>
          {MODES.map((option) => (
            <option key={option} value={option}>
              {humanise(option)}
            </option>
          ))}
        </Select>
      </div>
    </>
  );
  return (
    <Section
      title="Replay"
      description="Watch an attempt as its participant saw it, and add reference labels."
      actions={filters}
    >
      <Loaded query={query}>
        {({ rows, total }) =>
          total === 0 ? (
            <EmptyState title={search || mode ? "No attempt matches" : "No attempts yet"}>
              {search || mode
                ? "Try another search, or all modes."
                : "An attempt appears here when a participant opens a task."}
            </EmptyState>
          ) : (
            <>
              <Table>
                <thead>
                  <tr>
                    {COLUMNS.map((column) => (
                      <th key={column}>{column}</th>
                    ))}
                    <th className="relative">
                      <span className="sr-only">Replay</span>
                    </th>
                  </tr>
                </thead>
                <tbody>
                  {rows.map((attempt) => (
                    <AttemptRow key={attempt.id} studyId={studyId} attempt={attempt} />
                  ))}
                </tbody>
              </Table>
              <Pager page={page} total={total} onPage={(next) => setFilter({ ...filter, page: next })} />
            </>
          )
        }
      </Loaded>
    </Section>
  );
}

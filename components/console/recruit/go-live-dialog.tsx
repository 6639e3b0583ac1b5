"use client";

import { RotateCw } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Spinner } from "@/components/ui/spinner";
import { useAction } from "@/components/ui/use-action";
import { CHECK_TITLES, type LiveChecks, worstVerdict } from "@/lib/research/console/going-live/live-checks";
import { adminApi } from "@/lib/research/console/shared/browser/api";
import { Checkbox, FormDialog } from "../controls";
import { useDraft } from "../draft/draft-context";
import { ErrorNotice } from "../page";
import { useStudy } from "../study-context";
import { FindingLine } from "./finding-line";

type CheckName = keyof typeof CHECK_TITLES;

/** Where each problem is fixed. */
const PLACES: Partial<Record<CheckName, { tab: string; address: string }>> = {
  consent: { tab: "Design", address: "design?part=texts" },
  texts: { tab: "Design", address: "design?part=texts" },
  models: { tab: "Design", address: "design" },
  tasks: { tab: "Tasks", address: "tasks" },
  recruitment: { tab: "Recruit", address: "recruit" },
  pilots: { tab: "Participants", address: "participants?mode=pilot" },
  tokens: { tab: "Design", address: "design?part=limits" },
};

export function GoLiveDialog({ onClose }: { onClose(): void }): ReactNode {
  const { path, refresh } = useStudy();
  const { unsaved } = useDraft();
  const [acceptWarnings, accept] = useState(false);
  const checking = useAction(() => {
    accept(false);
    return adminApi.json<LiveChecks>(`${path}/checks`, { method: "POST" });
  });
  const check = useEffectEvent(() => void checking.run());
  useEffect(() => check(), []);

  const { result } = checking;
  const verdict = result && worstVerdict(Object.values(result.checks).flat());
  async function goLive(): Promise<void> {
    const body = { status: "live", version: result?.version, acceptWarnings };
    await adminApi.send(`${path}/status`, { method: "PUT", body });
    await refresh();
  }

  return (
    <FormDialog
      wide
      title="Checks before going live"
      submit="Go live"
      disabled={verdict !== "passed" && !(verdict === "warning" && acceptWarnings)}
      onSubmit={goLive}
      onClose={onClose}
    >
      {unsaved && <Notice tone="warning">Your unsaved changes are not checked, and will not go live.</Notice>}
      {checking.busy && (
        <div className="grid h-64 place-items-center">
          <Spinner label="Testing each model and task" />
        </div>
      )}
      <ErrorNotice error={checking.error} />
      {result && <CheckList checks={result.checks} onLeave={onClose} />}
      {!checking.busy && (
        <div className="flex items-center justify-between gap-4">
          {verdict === "warning" ? (
            <Checkbox
              label="I accept these warnings"
              checked={acceptWarnings}
              onChange={({ target }) => accept(target.checked)}
            />
          ) : (
            <p role="status" className="text-muted">
              {verdict === "failed" && "Fix the failed checks first."}
              {verdict === "passed" && `Version ${result?.version} is ready.`}
            </p>
          )}
          <Button variant="ghost" size="sm" onClick={() => checking.run()}>
            <RotateCw /> Check again
          </Button>
        </div>
      )}
    </FormDialog>
  );
}

function CheckList({ checks, onLeave }: Pick<LiveChecks, "checks"> & { onLeave(): void }): ReactNode {
  const { path } = useStudy();
  return (
    <ul aria-label="Checks" className="divide-y rounded-lg border">
      {(Object.keys(CHECK_TITLES) as CheckName[]).map((name) => {
        const verdict = worstVerdict(checks[name]);
        const place = PLACES[name];
        return (
          <FindingLine key={name} verdict={verdict}>
            <span className="w-24 shrink-0 font-medium">{CHECK_TITLES[name]}</span>
            <div className="wrap-break-word min-w-0 flex-1 space-y-1">
              {checks[name].map((finding) => (
                <p key={finding.message} className={finding.verdict === "passed" ? "text-muted" : undefined}>
                  {finding.message}
                </p>
              ))}
            </div>
            {place && verdict !== "passed" && (
              <Link
                href={`/admin${path}/${place.address}`}
                prefetch={false}
                onClick={onLeave}
                className="self-start font-medium text-accent hover:underline"
              >
                {place.tab}
              </Link>
            )}
          </FindingLine>
        );
      })}
    </ul>
  );
}

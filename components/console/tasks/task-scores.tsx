"use client";

import { RefreshCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Spinner } from "@/components/ui/spinner";
import { Table } from "@/components/ui/table";
import { counted } from "@/lib/base/shared/counted";
import { adminApi, useApi } from "@/lib/research/console/shared/browser/api";
import { humanise } from "@/lib/research/console/shared/wording";
import type { PastScore, TaskScores } from "@/lib/research/console/tasks/task-scores";
import { FormDialog } from "../controls";
import { useDraft } from "../draft/draft-context";
import { Loaded, Section } from "../page";
import { useStudy } from "../study-context";

/** What has been scored on a task, and the way to score it again after a test is corrected. */
export function TaskScoresSection({ task }: { task: string }): ReactNode {
  const { path, version, files: saved } = useStudy();
  const edited = JSON.stringify(useDraft().files.tasks[task]) !== JSON.stringify(saved.tasks[task]);
  const [confirming, setConfirming] = useState(false);
  const [polling, setPolling] = useState(false);
  const query = useApi<TaskScores>(`${path}/tasks/${task}/scores?latest=${version}`, {
    refreshInterval: polling ? 1000 : 0,
    dedupingInterval: 500,
    onSuccess: ({ waiting }) => setPolling(waiting > 0),
  });
  const attempts = query.data?.attempts ?? 0;

  async function regrade(): Promise<void> {
    await adminApi.send(`${path}/tasks/${task}/regrade`, { method: "POST" });
    await query.mutate();
  }
  const button = attempts > 0 && (
    <Button disabled={edited || polling} onClick={() => setConfirming(true)}>
      <RefreshCw /> Regrade
    </Button>
  );
  const description =
    attempts > 0
      ? `${counted(attempts, "attempt")} at this task. ${edited ? "Save your changes before you regrade." : "If you correct a test, save it and then regrade."}`
      : "Nobody has submitted this task yet.";
  return (
    <Section title="Scores" description={query.data && description} actions={button}>
      <Loaded query={query}>{(scores) => <Scores {...scores} />}</Loaded>
      {confirming && (
        <FormDialog
          title={`Regrade ${task}?`}
          submit={`Regrade ${counted(attempts, "attempt")}`}
          onSubmit={regrade}
          onClose={() => setConfirming(false)}
        >
          <p>
            The submitted code is scored again with the tests of version {version}. Exports and the report use
            the new scores, and the earlier ones are kept.
          </p>
        </FormDialog>
      )}
    </Section>
  );
}

function Scores({ outdated, waiting, failed, changed }: TaskScores): ReactNode {
  const inWords = ({ passed, total, version }: PastScore): string =>
    `${passed} of ${total} (version ${version})`;
  return (
    <>
      {outdated > 0 && (
        <Notice tone="warning">
          Earlier tests scored {counted(outdated, "attempt")}. Regrade to score everyone alike.
        </Notice>
      )}
      {failed > 0 && (
        <Notice tone="danger">
          {counted(failed, "attempt")} could not be graded. Run the tests to see why.
        </Notice>
      )}
      {waiting > 0 && <Spinner label={`Grading ${counted(waiting, "attempt")}`} />}
      {changed.length > 0 && (
        <Table aria-label="Scores that a regrade changed">
          <thead>
            <tr>
              <th>Participant</th>
              <th>Mode</th>
              <th>Earlier scores</th>
              <th>Score now</th>
            </tr>
          </thead>
          <tbody>
            {changed.map(({ attempt, participant, mode, scores }) => (
              <tr key={attempt}>
                <td className="font-mono text-xs">{participant}</td>
                <td>{humanise(mode)}</td>
                <td className="text-muted">{scores.slice(0, -1).map(inWords).join(", ")}</td>
                <td>{scores.slice(-1).map(inWords)}</td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </>
  );
}

import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { Spinner } from "@/components/ui/spinner";
import { Table } from "@/components/ui/table";
import type { Score } from "@/lib/base/python/score";
import type { TaskCheck } from "@/lib/definitions/tasks/task-check";

type TestResult = Score["subtasks"][number]["tests"][number];

export function CheckBadge({ check }: { check: TaskCheck | "running" | undefined }): ReactNode {
  if (check === "running") return <Spinner label="Running" />;
  if (!check) return <span className="text-muted">Not run</span>;
  return check.problems.length > 0 ? (
    <Badge tone="danger">Fails</Badge>
  ) : check.solution ? (
    <Badge tone="success">Passes</Badge>
  ) : (
    <Badge>No tests</Badge>
  );
}

export function CheckResult({
  check: { solution, starter, problems, warnings },
}: {
  check: TaskCheck;
}): ReactNode {
  return (
    <>
      {problems.length > 0 ? (
        <Notice tone="danger">{problems.join("\n")}</Notice>
      ) : (
        <Notice tone="success">
          {solution
            ? "The solution passes every test, and the starter does not."
            : "The task is ready to use."}
        </Notice>
      )}
      {warnings.length > 0 && <Notice tone="warning">{warnings.join("\n")}</Notice>}
      {solution && starter && (
        <Table aria-label="Test results" className="table-fixed normal-nums!">
          <thead>
            <tr>
              <th className="w-2/5">Test</th>
              <th className={solution.passed === solution.total ? "w-40" : undefined}>
                Solution: {solution.passed} of {solution.total}
              </th>
              <th>
                Starter: {starter.passed} of {starter.total}
              </th>
            </tr>
          </thead>
          <tbody>
            {solution.subtasks.flatMap(({ tests }, subtask) =>
              tests.map((test, index) => (
                <tr key={test.name} className="align-top">
                  <th scope="row" className="wrap-anywhere font-mono font-normal! text-xs">
                    {test.name}
                  </th>
                  <Outcome test={test} wanted />
                  <Outcome test={starter.subtasks[subtask]?.tests[index]} />
                </tr>
              )),
            )}
          </tbody>
        </Table>
      )}
    </>
  );
}

/** A starter is meant to fail, so only a solution's failure is red. */
function Outcome({ test, wanted }: { test?: TestResult; wanted?: boolean }): ReactNode {
  const Icon = test?.passed ? Check : X;
  const colour = !wanted ? "text-muted" : test?.passed ? "text-success" : "text-danger";
  return (
    <td className={colour}>
      <span className="flex gap-1.5 text-xs">
        <Icon className="mt-px size-3.5 shrink-0" />
        <span className="min-w-0 break-words">{test?.passed ? "Passes" : (test?.error ?? "Fails")}</span>
      </span>
    </td>
  );
}

import type { ReactNode } from "react";
import { Table } from "@/components/ui/table";
import { FAILURES } from "@/lib/participant/models/outcome";
import { percent } from "@/lib/research/analysis/view/format";
import { type ModelUse, RECENT_MINUTES } from "@/lib/research/console/overview/overview";
import { conditionLabel } from "@/lib/research/console/shared/study-detail";
import { compact } from "@/lib/research/console/shared/wording";
import { ConditionDot } from "../design/design-diagram";
import { EmptyState } from "../page";
import { useStudy } from "../study-context";

function seconds(ms: number | null): string {
  return ms === null ? "–" : `${(ms / 1000).toFixed(1)} s`;
}

export function ModelTables({ conditions, failures }: ModelUse): ReactNode {
  const { study } = useStudy();
  const order = Object.keys(study.conditions);
  if (conditions.length === 0) {
    return (
      <EmptyState title="No model calls yet">
        Latency, failures and tokens appear here with the first call.
      </EmptyState>
    );
  }
  return (
    <>
      <Table aria-label="Model calls by condition" className="[&_tr>:nth-child(n+2)]:text-right">
        <thead>
          <tr>
            <th>Condition</th>
            <th>Calls</th>
            <th>Failed</th>
            <th>Median latency</th>
            <th>95th percentile</th>
            <th>Tokens</th>
          </tr>
        </thead>
        <tbody>
          {conditions
            .toSorted((a, b) => order.indexOf(a.condition) - order.indexOf(b.condition))
            .map(({ condition, calls, failed, medianMs, p95Ms, tokens }) => (
              <tr key={condition}>
                <th scope="row" className="space-x-2">
                  <ConditionDot conditions={order} id={condition} />
                  <span>{conditionLabel(study, condition)}</span>
                </th>
                <td>{calls.toLocaleString("en")}</td>
                <td className={failed > 0 ? "text-warning" : undefined}>
                  {failed > 0 ? `${failed} (${percent(failed / calls)})` : 0}
                </td>
                <td>{seconds(medianMs)}</td>
                <td>{seconds(p95Ms)}</td>
                <td>{compact(tokens)}</td>
              </tr>
            ))}
        </tbody>
      </Table>
      {failures.length > 0 && (
        <Table aria-label="Failed model calls" className="[&_tr>:nth-child(n+3)]:text-right">
          <thead>
            <tr>
              <th>Failure</th>
              <th>Latest message</th>
              <th>Last {RECENT_MINUTES} minutes</th>
              <th>In all</th>
            </tr>
          </thead>
          <tbody>
            {failures.map(({ outcome, error, recent, count }) => (
              <tr key={outcome}>
                <th scope="row">{FAILURES[outcome]}</th>
                <td className="wrap-break-word max-w-lg text-muted">{error?.slice(0, 300) ?? "–"}</td>
                <td>{recent}</td>
                <td>{count}</td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </>
  );
}

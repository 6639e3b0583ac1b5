import { median, percentile } from "./statistics";

/** One line of the benchmark's table. */
export interface Row {
  what: string;
  figure: string;
  target: string;
  met: boolean;
  /** The numbers behind the figure, for --json. */
  details?: Record<string, number | string>;
}

export function timed(what: string, times: number[], targetMs: number): Row {
  const p95 = percentile(times, 0.95);
  const figure = `p95 ${p95.toFixed(0)} ms, median ${median(times).toFixed(0)} ms`;
  return {
    what,
    figure,
    target: `p95 ≤ ${targetMs} ms`,
    met: p95 <= targetMs,
    details: { longestMs: Math.round(Math.max(...times)) },
  };
}

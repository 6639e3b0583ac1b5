import { counted } from "@/lib/base/shared/counted";
import type { Report } from "../measures/report";
import { type Section, section, table } from "./blocks";
import { meanWithError, whole } from "./format";
import { conditionSeries } from "./series";

const MOST_COLUMNS = 6;

/** Only for a study whose progress has been scored. */
export function progressSection({ progress: { conditions, unscored }, design }: Report): Section {
  const last = (conditions[0]?.minutes.length ?? 0) - 1;
  const step = Math.max(1, Math.ceil(last / (MOST_COLUMNS - 1)));
  const minutes = [...Array.from({ length: Math.ceil(last / step) }, (_, index) => index * step), last];
  return section(
    "progress",
    "Progress over time",
    conditions.length === 0
      ? []
      : [
          unscored > 0 && {
            kind: "warning",
            text: `This leaves out ${counted(unscored, "ended attempt")} with no progress scores. Press Score progress on the Data page, or run interject score-progress.`,
          },
          {
            kind: "figure",
            name: "progress",
            caption: "Tests passed as a task goes on. Bands are one clustered standard error either side.",
          },
          table({
            caption: "Tests passed (%), by minutes into the task.",
            header: ["Condition", "Attempts", ...minutes.map((minute) => `${minute} min`)],
            rows: conditions.map(({ condition, n, minutes: means }) => [
              conditionSeries(design, condition),
              whole(n),
              ...minutes.map((minute) => meanWithError(means[minute])),
            ]),
            note: "Means ± clustered standard errors. An attempt that has ended keeps its final score. The means are not adjusted for the tasks that each condition had.",
          }),
        ],
  );
}

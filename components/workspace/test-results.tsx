import { Check, Minus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { RunResult } from "@/lib/base/python/run-result";
import { t } from "@/lib/definitions/texts/texts";
import { type GoTo, PlaceLink } from "./output-text";

type Tests = NonNullable<RunResult["tests"]>;

const MARKS = {
  failed: { Icon: X, colour: "text-danger" },
  passed: { Icon: Check, colour: "text-success" },
  skipped: { Icon: Minus, colour: "text-muted" },
};
const ORDER = Object.keys(MARKS);

export function testsSummary(tests: Tests): string {
  const ran = tests.filter(({ outcome }) => outcome !== "skipped");
  const passed = ran.filter(({ outcome }) => outcome === "passed").length;
  return tests.length === 0 ? t("tests.none") : t("tests.summary", { passed, total: ran.length });
}

/** Failures come first. */
export function TestResults({ tests, goTo }: { tests: Tests; goTo?: GoTo }): ReactNode {
  const sorted = tests.toSorted((a, b) => ORDER.indexOf(a.outcome) - ORDER.indexOf(b.outcome));
  return (
    <ul translate="no" className="space-y-0.5 pb-2 font-mono text-xs leading-relaxed">
      {sorted.map(({ name, outcome, error }) => {
        const { Icon, colour } = MARKS[outcome];
        return (
          <li key={name} className="flex gap-1.5">
            <Icon
              role="img"
              aria-label={t(`tests.${outcome}`)}
              className={`mt-0.5 size-3.5 shrink-0 ${colour}`}
            />
            <div className="wrap-anywhere min-w-0">
              {name.replace(/^[^:]+::/, "")}
              {error && (
                <p className="text-muted">
                  {error.type}: {error.message.split("\n", 1)[0]?.slice(0, 200)}{" "}
                  {error.path && error.line !== null && (
                    <PlaceLink path={error.path} line={error.line} goTo={goTo}>
                      {t("tests.place", { path: error.path, line: String(error.line) })}
                    </PlaceLink>
                  )}
                </p>
              )}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

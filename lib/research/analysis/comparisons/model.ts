import { average } from "@/lib/base/shared/arithmetic";
import { groupBy } from "@/lib/base/shared/group-by";
import { type RobustTest, robustModel, type SparseRow } from "../statistics/cluster-robust";
import { distinct, known } from "../statistics/describe";
import type { Observation } from "./outcome";

export type Factor = "period" | "task";
export type Confounder = Factor | "period and task" | "arm";

/** How one level is compared with the reference, or why it cannot be. */
export interface Contrast {
  level: string;
  against: string;
  design: "within" | "between";
  /** The model's other terms, apart from the participant. */
  adjustedFor: (Factor | "pretest")[];
  confounded: Confounder | null;
}

export interface Models {
  contrasts: Contrast[];
  /** `values` follows the observations. The result follows `contrasts`. */
  fit(values: readonly number[]): (RobustTest | null)[];
}

/** Chooses a model for each level from who has which levels. It never looks at the values. */
export function chooseModels(rows: Observation[], [against = "", ...levels]: string[]): Models {
  const people = [...groupBy(rows, (row) => row.participant).values()];
  const crossed = people.filter((own) => own.some((row) => row.level !== own[0]?.level)).flat();
  const factors = (["period", "task"] as const).filter((name) =>
    rows.some((row) => row[name] !== rows[0]?.[name]),
  );
  const pretests = distinct(known(rows.map((row) => row.pretest)));

  const built = new Map<string, ReturnType<typeof robustModel>>();
  const termsOf = (design: Contrast["design"], kept: Factor[]): Contrast["adjustedFor"] =>
    design === "between" && pretests.length > 1 ? [...kept, "pretest"] : kept;
  const modelOf = (
    design: Contrast["design"],
    terms: Contrast["adjustedFor"],
  ): ReturnType<typeof robustModel> => {
    const key = [design, ...terms].join();
    const model = built.get(key) ?? buildModel(rows, levels, design === "within", terms);
    built.set(key, model);
    return model;
  };
  const start = rows.reduce((least, row) => Math.min(least, row.period ?? 0), Infinity);
  const opens = (level: string): boolean =>
    rows.some((row) => row.level === level && (row.period ?? 0) === start);

  const contrasts = levels.map((level, index): Contrast => {
    const tells = (design: Contrast["design"], kept: Factor[]): boolean =>
      modelOf(design, termsOf(design, kept)).estimable[index] ?? false;
    const isCrossed = crossed.some((row) => row.level === level);
    const design = isCrossed && tells("within", []) ? "within" : "between";
    const contrast = { level, against, design, adjustedFor: termsOf(design, factors) } as const;
    if (tells(design, factors)) {
      // Between people who have already had different conditions, the difference could come from those.
      const history = design === "between" && isCrossed && !(opens(level) && opens(against));
      return { ...contrast, confounded: history ? "arm" : null };
    }
    const culprits = factors.filter((factor) => !tells(design, [factor]));
    return { ...contrast, confounded: culprits.length === 1 ? (culprits[0] ?? null) : "period and task" };
  });

  return {
    contrasts,
    fit(values) {
      const fits = new Map<Contrast["design"], (RobustTest | null)[]>();
      return contrasts.map(({ design, adjustedFor, confounded }, index) => {
        if (confounded) return null;
        const tests = fits.get(design) ?? modelOf(design, adjustedFor).fit(values);
        fits.set(design, tests);
        return tests[index] ?? null;
      });
    },
  };
}

/** Each observation's pre-test. A participant who has none gets the mean, which keeps them in the comparison. */
export function filledPretests(rows: Observation[]): number[] {
  const own = known([...new Map(rows.map((row) => [row.participant, row.pretest])).values()]);
  const mean = own.length > 0 ? average(own) : 0;
  return rows.map((row) => row.pretest ?? mean);
}

function buildModel(
  rows: Observation[],
  levels: string[],
  within: boolean,
  terms: Contrast["adjustedFor"],
): ReturnType<typeof robustModel> {
  const columns = new Map(levels.map((level, index) => [`level ${level}`, index]));
  const columnOf = (name: string): number => columns.get(name) ?? columns.set(name, columns.size).size - 1;
  const pretests = terms.includes("pretest") ? standardised(filledPretests(rows)) : [];
  const sparse = rows.map((row, place): SparseRow => {
    const level = columns.get(`level ${row.level}`);
    const own: SparseRow["terms"] = [[columnOf("intercept"), 1]];
    if (level !== undefined) own.push([level, 1]);
    for (const term of terms) {
      if (term === "pretest") own.push([columnOf(term), pretests[place] ?? 0]);
      else if (row[term] !== rows[0]?.[term]) own.push([columnOf(`${term} ${row[term]}`), 1]);
    }
    return { cluster: row.participant, terms: own };
  });
  return robustModel(sparse, { width: columns.size, tested: levels.length, within });
}

/** On the indicators' scale, so that the test for a singular design does not depend on the pre-test's unit. */
function standardised(values: number[]): number[] {
  const mean = average(values);
  const spread = Math.sqrt(average(values.map((value) => (value - mean) ** 2)));
  return values.map((value) => (value - mean) / spread);
}

import { average } from "@/lib/base/shared/arithmetic";
import { groupBy } from "@/lib/base/shared/group-by";
import { isMissing, parseNumber } from "../data/read-cell";
import { type Explained, type LeftOut, leftOut, type Sample } from "../data/sample";
import { type Anova, compareGroups, type TukeyPair } from "../statistics/compare-groups";
import {
  distinct,
  known,
  type Mean,
  meanOf,
  type Share,
  shareOf,
  wilsonInterval,
} from "../statistics/describe";

const OBSTACLES = {
  one_group: "Only one arm has ratings, so there are no arms to compare.",
  too_few: "Too few participants have rated both assistants to compare the arms.",
  no_variation: "Within each arm everyone has the same preference, which leaves no variance for an ANOVA.",
};

export interface Preference extends Explained {
  n: number;
  leftOut: LeftOut[];
  /** The share who rated their arm's assistant above the baseline. A tie counts as no. */
  arms: (Share & {
    arm: string;
    interval: [number, number] | null;
    ties: number;
    baselineRating: Mean;
    proactiveRating: Mean;
  })[];
  anova: Anova | null;
  tukey: TukeyPair[];
}

type Rating = number | "missing" | "unclear";

export function preference({ design, answers, armOf }: Sample): Preference {
  const { baseline, baselineRating, proactiveRating } = design;
  const answersOf = groupBy(answers, (row) => row.participant_id);
  const people = [...armOf].map(([id, arm]) => {
    // One question can serve for both when it is asked after each period: the period's condition tells which.
    const rating = (question: string, ofBaseline: boolean): Rating =>
      readRating(
        (answersOf.get(id) ?? []).filter(
          (row) =>
            row.question === question &&
            (baselineRating !== proactiveRating || (row.condition === baseline) === ofBaseline),
        ),
      );
    return { id, arm, baseline: rating(baselineRating, true), proactive: rating(proactiveRating, false) };
  });
  const rated = people.flatMap(({ arm, baseline, proactive }) =>
    typeof baseline === "number" && typeof proactive === "number" ? { arm, baseline, proactive } : [],
  );
  const unclear = people.filter((row) => row.baseline === "unclear" || row.proactive === "unclear");
  const groups = design.arms
    .map(({ id }) => ({ arm: id, rows: rated.filter((row) => row.arm === id) }))
    .filter(({ rows }) => rows.length > 0);
  const prefers = (row: (typeof rated)[number]): boolean => row.proactive > row.baseline;
  const comparison = compareGroups(
    groups.map(({ arm, rows }) => ({ name: arm, values: rows.map(prefers).map(Number) })),
  );

  const explanations = [];
  if (rated.length === 0)
    explanations.push(`Nobody has rated both assistants, in ${baselineRating} and ${proactiveRating}.`);
  else if ("obstacle" in comparison) explanations.push(OBSTACLES[comparison.obstacle]);
  if (unclear.length > 0) {
    const ids = unclear.slice(0, 5).map(({ id }) => id);
    explanations.push(
      `In answers.csv, a rating is not a number or is given twice for ${ids.join(", ")}${unclear.length > 5 ? " and others" : ""}.`,
    );
  }
  return {
    n: rated.length,
    leftOut: leftOut({
      "without both ratings": people.length - rated.length - unclear.length,
      "with a rating that is unclear": unclear.length,
    }),
    arms: groups.map(({ arm, rows }) => {
      const share = shareOf(rows, prefers);
      return {
        arm,
        ...share,
        interval: wilsonInterval(share),
        ties: rows.filter((row) => row.proactive === row.baseline).length,
        baselineRating: meanOf(rows.map((row) => row.baseline)),
        proactiveRating: meanOf(rows.map((row) => row.proactive)),
      };
    }),
    ...("obstacle" in comparison ? { anova: null, tukey: [] } : comparison),
    explanations,
  };
}

/** Ratings from several periods are averaged. Two that differ for one period contradict each other. */
function readRating(answers: Sample["answers"]): Rating {
  const given = answers.filter((row) => !isMissing(String(row.answer)));
  if (given.length === 0) return "missing";
  const ratings = [...groupBy(given, (row) => row.period).values()].map((rows) => {
    const values = distinct(rows.map((row) => parseNumber(String(row.answer))));
    return values.length === 1 ? (values[0] ?? null) : null;
  });
  return ratings.includes(null) ? "unclear" : average(known(ratings));
}

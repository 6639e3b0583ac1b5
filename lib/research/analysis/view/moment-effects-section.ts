import { counted } from "@/lib/base/shared/counted";
import type { Report } from "../measures/report";
import type { MomentEffect, MomentEffects } from "../moment-effects/effects";
import { direction, ENOUGH_PARTICIPANTS, type MomentOutcome } from "../moment-effects/estimate";
import { distinct } from "../statistics/describe";
import { type Block, explained, type Section, section, type Table, table } from "./blocks";
import { fraction, leftOutSentence, listed, NONE, pClause, range, signed, whole } from "./format";
import { OUTCOME_WORDS, type Situation, situationsOf } from "./moment-situations";

const CAPTION =
  "The effect of speaking rather than staying silent, with 95% intervals. “Helps” and “Harms” mean that the interval for the score excludes zero. “Interrupts” means a later keystroke with no clear effect on the score.";

export function momentEffectsSection(report: Report): Section {
  const { moments } = report;
  const situations = situationsOf(report);
  const overall = moments.effects.filter(({ moderator }) => moderator === null);
  const hasFigure = moments.effects.some(({ estimate }) => estimate !== null);
  const isUsed = moments.n > 0 || moments.explanations.length > 0;
  return section("moment-effects", "When help helps", [
    explained(moments),
    warnings(moments).map((text): Block => ({ kind: "warning", text })),
    overall.map((effect): Block => ({ kind: "finding", text: finding(moments, effect) })),
    hasFigure && { kind: "figure", name: "moments", caption: CAPTION },
    effectTable(
      situations,
      overall.map(({ outcome }) => outcome),
    ),
    isUsed && coverage(moments).map((text): Block => ({ kind: "note", text })),
  ]);
}

export function windowInWords(windowSeconds: number[]): string {
  const [only] = windowSeconds;
  return only !== undefined && windowSeconds.length === 1
    ? `the next ${counted(only, "second")}`
    : "the window";
}

function warnings({ n, unscored, windowSeconds: windows }: MomentEffects): string[] {
  const scoring =
    unscored === n
      ? "No moment is scored yet, so there is no effect on the score."
      : `${whole(unscored)} of ${counted(n, "randomised moment")} ${unscored === 1 ? "is" : "are"} not scored yet. The effect on the score leaves them out, and may change when they are scored.`;
  return [
    unscored > 0 && scoring,
    windows.length > 1 &&
      `The results combine windows of different lengths, from ${windows[0]} to ${windows.at(-1)} seconds.`,
  ].filter((text) => typeof text === "string");
}

function finding({ windowSeconds }: MomentEffects, effect: MomentEffect): string {
  const { outcome, estimate, interval, p, sparse } = effect;
  const { unit, scale } = OUTCOME_WORDS[outcome];
  const subject = {
    score_gain: `the score gained in ${windowInWords(windowSeconds)}`,
    seconds_to_keystroke: "the time to the next keystroke",
    answer: "the share who said that help would have been useful",
  }[outcome];
  if (estimate === null || p === null)
    return `The effect of speaking on ${subject} cannot be tested. There are too few participants, or too little variation.`;
  const verbs = outcome === "seconds_to_keystroke" ? ["shortened", "lengthened"] : ["lowered", "raised"];
  const claim = sparse
    ? `There are too few participants to judge the effect of speaking on ${subject}`
    : `Over all moments, speaking ${direction(effect) === 0 ? "had no significant effect on" : verbs[Number(estimate > 0)]} ${subject}`;
  return `${claim}. The estimate is ${signed(scale * estimate)} ${unit} (95% CI ${range(interval, scale)}, ${pClause(p)}).`;
}

function effectTable(situations: Situation[], outcomes: MomentOutcome[]): Table {
  const cell = (effect?: MomentEffect): string => {
    if (!effect || effect.estimate === null) return NONE;
    const { scale } = OUTCOME_WORDS[effect.outcome];
    const interval = effect.interval ? ` (${range(effect.interval, scale)})` : "";
    return `${signed(scale * effect.estimate)}${interval}${effect.sparse ? " †" : ""}`;
  };
  const rows = situations.map(({ heading, label, effects }, place) => [
    heading === situations[place - 1]?.heading ? "" : (heading ?? "Overall"),
    label,
    whole(Math.max(...Object.values(effects).map(({ n }) => n))),
    ...outcomes.map((outcome) => cell(effects[outcome])),
  ]);
  const names = outcomes.map((outcome) => OUTCOME_WORDS[outcome]);
  const note = [
    "Each figure is a weighted and centred least squares fit of its own, with the score before the moment as a control where that is known, and standard errors clustered by participant.",
    "The intervals are not corrected for their number, and two rows can get different verdicts by chance.",
    rows.some((cells) => cells.some((text) => text.endsWith("†"))) &&
      `† Fewer than ${ENOUGH_PARTICIPANTS} participants had a spoken moment or a silent one, so the interval may be too narrow.`,
  ];
  return table({
    caption: `Speaking minus silence, in ${listed(distinct(names.map(({ unit }) => unit)))}, with 95% intervals.`,
    header: ["Situation", "", "Moments", ...names.map(({ label }) => label)],
    words: [0, 1],
    rows,
    note: note.filter(Boolean).join(" "),
  });
}

/** What was counted. */
function coverage({ n, participants, leftOut, cut, answered: { spoken, silent } }: MomentEffects): string[] {
  const sentences = [
    n > 0 &&
      `This covers ${counted(n, "randomised moment")} from ${counted(participants, "participant")}. A moment counts as spoken if the draw said so, even if nothing then appeared.`,
    leftOut.length > 0 && leftOutSentence(leftOut, "moment"),
    cut > 0 &&
      `The attempt ended inside the window at ${counted(cut, "moment")}. Those are kept, with the gain up to the final code, because help can itself end a task.`,
    spoken.n + silent.n > 0 &&
      `Participants answered ${fraction(spoken)} of the questions at spoken moments and ${fraction(silent)} at silent ones. A large difference can bias the effect on answers.`,
  ].filter(Boolean);
  return sentences.length > 0 ? [sentences.join(" ")] : [];
}

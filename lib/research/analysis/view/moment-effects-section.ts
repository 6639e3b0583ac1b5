import { counted } from "@/lib/base/shared/counted";
import type { Report } from "../measures/report";
import type { MomentEffect, MomentEffects } from "../moment-effects/effects";
import {
  direction,
  ENOUGH_CHANGES,
  ENOUGH_PARTICIPANTS,
  type MomentOutcome,
} from "../moment-effects/estimate";
import { distinct } from "../statistics/describe";
import { type Block, explained, type Section, section, type Table, table } from "./blocks";
import { fraction, leftOutSentence, listed, NONE, pClause, range, signed, whole } from "./format";
import { levelLabel, OUTCOME_WORDS, type Situation, situationsOf } from "./moment-situations";

const CAPTION =
  "The effect of speaking rather than staying silent, with 95% intervals. “Helps” and “Harms” mean that the interval for the score excludes zero. “Interrupts” means a later keystroke with no clear effect on the score.";
export const HOW_TO_SCORE =
  "Press Score progress on the Data page, or run interject score-progress. A task with no tests, or an attempt whose log has a gap, cannot be scored.";
export const ENOUGH_DATA = `Spoken and silent moments each need ${ENOUGH_PARTICIPANTS} participants, and about ${ENOUGH_CHANGES} outcomes other than zero.`;
const HOLLOW = "A hollow dot has too little data for an interval.";

export function momentEffectsSection(report: Report): Section {
  const { moments } = report;
  const situations = situationsOf(report);
  const overall = moments.effects.filter(({ moderator }) => moderator === null);
  const hasFigure = moments.effects.some(({ estimate }) => estimate !== null);
  const findings = overall.flatMap((effect) => [
    finding(moments, effect),
    ...(effect.outcome === "score_gain" ? byTrigger(moments) : []),
  ]);
  const hollow = moments.effects.some(
    ({ estimate, interval, sparse }) => estimate !== null && (sparse || !interval),
  );
  return section("moment-effects", "When help helps", [
    explained(moments),
    warnings(moments).map((text): Block => ({ kind: "warning", text })),
    findings.map((text): Block => ({ kind: "finding", text })),
    hasFigure && { kind: "figure", name: "moments", caption: hollow ? `${CAPTION} ${HOLLOW}` : CAPTION },
    effectTable(
      situations,
      overall.map(({ outcome }) => outcome),
    ),
    isUsed(moments) && coverage(moments).map((text): Block => ({ kind: "note", text })),
  ]);
}

/** With no conditions to compare and nothing declared, the moments are the study's main result. */
export function momentsLead({ moments, comparisons, plan }: Report): boolean {
  return isUsed(moments) && comparisons.length === 0 && plan.declared.timing === "not_declared";
}

function isUsed({ n, explanations }: MomentEffects): boolean {
  return n > 0 || explanations.length > 0;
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
      ? "No moment is scored yet, so the effect on the score is not known."
      : `${whole(unscored)} of ${counted(n, "randomised moment")} ${unscored === 1 ? "is" : "are"} not scored yet. The effect on the score leaves them out, and may change when they are scored.`;
  return [
    unscored > 0 && `${scoring} ${HOW_TO_SCORE}`,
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
  if (sparse) return `There is too little data to judge the effect of speaking on ${subject}.`;
  if (estimate === null || p === null)
    return `The effect of speaking on ${subject} cannot be tested, because there is too little variation.`;
  const verbs = outcome === "seconds_to_keystroke" ? ["shortened", "lengthened"] : ["lowered", "raised"];
  const verb = direction(effect) === 0 ? "had no significant effect on" : verbs[Number(estimate > 0)];
  return `Over all moments, speaking ${verb} ${subject}. The estimate is ${signed(scale * estimate)} ${unit} (95% CI ${range(interval, scale)}, ${pClause(p)}).`;
}

/** Help and harm can cancel, so the overall effect alone could mislead. */
function byTrigger({ effects }: MomentEffects): string[] {
  const own = effects.filter(({ outcome, moderator }) => outcome === "score_gain" && moderator === "trigger");
  const clauses = [1, -1].flatMap((sign) => {
    const found = own
      .filter((effect) => direction(effect) === sign)
      .map(({ level, estimate }) => `“${levelLabel("trigger", level ?? "")}” (${signed(estimate ?? 0)})`);
    return found.length > 0 ? `${sign > 0 ? "raised" : "lowered"} the score gained at ${listed(found)}` : [];
  });
  return clauses.length > 0 ? [`By trigger, speaking ${clauses.join(", and ")}.`] : [];
}

function effectTable(situations: Situation[], outcomes: MomentOutcome[]): Table {
  const cell = (effect?: MomentEffect): string => {
    if (!effect || effect.estimate === null) return NONE;
    const { scale } = OUTCOME_WORDS[effect.outcome];
    const interval = effect.interval ? ` (${range(effect.interval, scale)})` : "";
    return `${signed(scale * effect.estimate)}${effect.sparse ? " †" : interval}`;
  };
  const rows = situations.map(({ heading, label, effects }, place) => [
    heading === situations[place - 1]?.heading ? "" : (heading ?? NONE),
    label,
    whole(Math.max(...Object.values(effects).map(({ n }) => n))),
    ...outcomes.map((outcome) => cell(effects[outcome])),
  ]);
  const names = outcomes.map((outcome) => OUTCOME_WORDS[outcome]);
  const note = [
    "Each estimate is a weighted and centred least squares fit of its own, with the score before the moment as a control where that is known, and standard errors clustered by participant.",
    "The intervals are not corrected for their number, and two rows can get different verdicts by chance.",
    rows.some((cells) => cells.some((text) => text.endsWith("†"))) &&
      `† Too little data for an interval. ${ENOUGH_DATA}`,
  ];
  return table({
    caption: `Speaking minus silence, in ${listed(distinct(names.map(({ unit }) => unit)))}, with 95% intervals.`,
    header: ["Split by", "Situation", "Moments", ...names.map(({ label }) => label)],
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

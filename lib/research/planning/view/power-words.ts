import { counted } from "@/lib/base/shared/counted";
import { type Table, table } from "@/lib/research/analysis/view/blocks";
import { fixed, listed, whole } from "@/lib/research/analysis/view/format";
import type { Assumptions } from "../assumptions";
import type { Curve, Power } from "../power";
import { momentMethod } from "./moment-words";

export interface PowerWords {
  title: string;
  /** One for each comparison. */
  findings: string[];
  warnings: string[];
  /** What was assumed, and how it was simulated. */
  method: string[];
  table: Table;
}

/** The terminal, the page and the preregistration all say the same. */
export function powerWords(power: Power): PowerWords {
  const { outcome, curves, pilot, sources } = power;
  const sizes = curves[0]?.points.map(({ participants }) => participants) ?? [];
  return {
    title: `Power for ${outcome.label}`,
    findings: curves.map((curve) => finding(power, curve)),
    warnings: [
      pilot?.artificial && "The pilot has data from bots or previews, which does not show how people vary.",
      sources.effects === "pilot" &&
        "The effect comes from the pilot, and a small pilot's effect can be far from the true one. It is safer to give the smallest effect that would matter.",
    ].filter((text) => typeof text === "string"),
    method: power.trial ? momentMethod(power, power.trial) : [assumed(power), simulated(power)],
    table: table({
      caption: `Power against ${outcome.against.label}, by the number of participants in all arms together.`,
      header: ["Participants", ...outcome.levels.map(({ label }) => label)],
      words: [],
      rows: sizes.map((size, place) => [
        whole(size),
        ...curves.map(({ points }) => `${fixed(100 * (points[place]?.power ?? 0))}%`),
      ]),
      note: `The simulation's own error is at most ±${fixed(98 / Math.sqrt(power.simulations))} points, with 95% confidence.`,
    }),
  };
}

export function percentage(share: number): string {
  return `${Number((100 * share).toFixed(1))}%`;
}

function amount(value: number, unit = ""): string {
  return `${Number(value.toPrecision(4))} ${unit}`.trim().replace("-", "−");
}

function finding(
  { outcome, assumptions, target }: Power,
  { level, points, needed, neededRange: [least, most] }: Curve,
): string {
  const pair = `${outcome.levels.find(({ id }) => id === level)?.label} against ${outcome.against.label}`;
  const effect = assumptions.effects[level] ?? 0;
  if (effect === 0) return `${pair}: no effect is assumed, so its figures are the rate of false positives.`;
  const goal = `a difference of ${effect > 0 ? "+" : ""}${amount(effect, outcome.unit)}`;
  const range =
    least && most
      ? `${whole(least)} to ${whole(most)}`
      : least
        ? `at least ${whole(least)}`
        : `at most ${whole(most)}`;
  const doubt = least === most ? "" : ` Allowing for the simulation's error, the number is ${range}.`;
  if (needed !== null)
    return `${pair}: about ${whole(needed)} participants in all give ${percentage(target)} power to detect ${goal}.${doubt}`;
  const isEnough = points.every(({ power }) => power >= target);
  const { participants = 0, power = 0 } = points.at(isEnough ? 0 : -1) ?? {};
  const verdict = `${isEnough ? "meets" : "is below"} the target of ${percentage(target)}`;
  return `${pair}: ${whole(participants)} participants in all give ${percentage(power)} power to detect ${goal}, which ${verdict}.`;
}

function assumed({ outcome, assumptions, sources, pilot }: Power): string {
  const { kind, unit, against, label } = outcome;
  const stated = (
    name: Exclude<keyof Assumptions, "effects">,
    words: (value: number) => string,
  ): string[] => {
    const value = assumptions[name];
    const source = { given: "", pilot: " (from the pilot)", default: " (the default)" }[
      sources[name] ?? "given"
    ];
    return value === null ? [] : [words(value) + source];
  };
  const parts = [
    stated("mean", (value) => `a mean of ${amount(value, unit)} for ${against.label}`),
    stated(
      "sd",
      (value) =>
        `a standard deviation of ${amount(value, unit)} for one ${kind === "question" ? "answer" : "task"}`,
    ),
    stated("correlation", (value) => `a correlation of ${fixed(value, 2)} between one participant's values`),
    stated("pretestCorrelation", (value) => `a correlation of ${fixed(value, 2)} with the pre-test`),
  ];
  const shape =
    kind === "time"
      ? "Times are log-normal, the mean and the effect are those without a time limit, and the study's limits censor them. Nobody gives up."
      : kind === "count"
        ? "Each task is completed or not."
        : "Values are normal, with no floor or ceiling.";
  const size = pilot ? ` The pilot has ${counted(pilot.participants, "participant")}.` : "";
  return `For “${label}”, this assumes ${listed(parts.flat())}.${size} ${shape}`;
}

function simulated({ outcome, simulations, seed, alpha }: Power): string {
  const others =
    outcome.familySize > outcome.levels.length ? ", where the other outcomes show no effect" : "";
  const correction =
    outcome.familySize > 1
      ? `, with Holm's correction over ${outcome.familySize} ${outcome.family} comparisons${others}`
      : "";
  return `At each size, ${whole(simulations)} studies were simulated (seed ${seed}) with the study's own assignment, and tested as in its report: two-sided at the ${percentage(alpha)} level${correction}. Everybody completes the study, so recruit more to allow for dropouts and exclusions.`;
}

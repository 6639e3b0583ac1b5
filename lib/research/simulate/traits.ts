import type { Dice } from "./dice";

/** What makes one bot unlike another. They are drawn before assignment, so no arm gets better bots. */
export interface Traits {
  keyMs: number;
  /** The share of a task's time that it tends to need. */
  pace: number;
  /** The chance that a new line has a mistake that it never finds. */
  slips: number;
  /** The chance that it looks at a new batch. */
  curiosity: number;
  /** The chance that it writes to the chat after a stretch of work. */
  chattiness: number;
  writesTests: boolean;
  /** Where its ratings lie on any scale, from 0 to 1. */
  mood: number;
  eligible: boolean;
  attentive: boolean;
  leaves: "dropped_out" | "withdrawn" | null;
}

/** The rare fates go by place in the queue, so that a dozen bots show each of them and the first four finish. */
const FATES: Record<number, "ineligible" | "inattentive" | Traits["leaves"]> = {
  4: "dropped_out",
  6: "inattentive",
  7: "ineligible",
  10: "withdrawn",
  19: "dropped_out",
};
const FATES_REPEAT_EVERY = 24;

/** `number` counts from 0. */
export function drawTraits(dice: Dice, number: number): Traits {
  const fate = FATES[number % FATES_REPEAT_EVERY];
  return {
    keyMs: dice.around(170, 0.25),
    pace: dice.around(0.6, 0.3),
    slips: dice.between(0, 0.35),
    curiosity: dice.between(0.15, 0.8),
    chattiness: dice.between(0.05, 0.4),
    writesTests: dice.chance(0.35),
    mood: dice.between(0.35, 0.85),
    eligible: fate !== "ineligible",
    attentive: fate !== "inattentive",
    leaves: fate === "dropped_out" || fate === "withdrawn" ? fate : null,
  };
}

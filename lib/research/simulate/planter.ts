import { sum } from "@/lib/base/shared/arithmetic";
import type { Answer } from "@/lib/definitions/study/schema/question";
import type { Study } from "@/lib/definitions/study/schema/study";
import type { Role } from "@/lib/definitions/study/vocabulary";
import { parseStage, questionsAt, stagesOf } from "@/lib/participant/protocol/stages";
import type { AttemptRow } from "@/lib/research/console/participants/participants";
import type { Dice } from "./dice";
import type { Effect, HelpEffects } from "./effects";
import { plantedAnswers, type ShiftOf } from "./planted-answers";

/** How often bots pass where only their time is meant to differ. */
const USUAL_PASS_SHARE = 0.9;

type PlannedAttempt = Pick<AttemptRow, "id" | "period" | "condition">;

/** A bot's arm and plan, which it has from the console and a participant never would. */
export interface Placement {
  arm: string | null;
  attempts: PlannedAttempt[];
}

/** How one attempt is to go. */
export interface Script {
  passes: boolean;
  /** Added to the usual time. */
  extraMs: number;
}

/** Turns a run's effects into what each bot does. */
export class Planter {
  private readonly owed = new Map<string, number>();

  constructor(
    private readonly study: Study,
    private readonly effects: Effect[],
  ) {}

  /** By attempt id. Empty if no effect concerns tasks. Call it in the order in which the bots join. */
  scripts({ arm, attempts }: Placement, dice: Dice): Map<string, Script> {
    const ofTasks = ["score", "test_score", "seconds_to_pass"];
    if (!this.effects.some(({ outcome }) => ofTasks.includes(outcome))) return new Map();
    const trained = attempts.filter((attempt) => this.roleOf(attempt) === "training");
    const knack = dice.between(-1, 1);
    // Shuffled, so that passing in turn does not fall in step with the order of the tasks.
    const entries = dice.shuffle(attempts).map((attempt): [string, Script] => {
      const role = this.roleOf(attempt);
      const own = {
        conditions: role === "practice" ? [] : [attempt.condition],
        arm: role === "training" ? arm : null,
      };
      const earlier = trained
        .filter(({ period }) => period < attempt.period)
        .map(({ condition }) => condition);
      const points =
        (role === "test" ? this.shift("test_score", { conditions: earlier, arm }) : null) ??
        this.shift("score", own);
      const isTimed = this.effects.some(({ outcome }) => outcome === "seconds_to_pass");
      const share = points === null ? (isTimed ? USUAL_PASS_SHARE : 0.5) : 0.5 + points / 100;
      const extraMs = 1000 * (this.shift("seconds_to_pass", own) ?? 0);
      return [
        attempt.id,
        { passes: this.inTurn(`${role}/${attempt.condition}/${arm}`, share, knack), extraMs },
      ];
    });
    return new Map(entries);
  }

  /** By stage, the answers that an effect concerns. They too are settled as a bot joins, so that a seed fixes them. */
  answers(placement: Placement, dice: Dice): Map<string, Record<string, Answer>> {
    const { study } = this;
    const afterTasks = study.periods.flatMap((_, index) =>
      placement.attempts
        .filter(({ period }) => period === index + 1)
        .map(({ period }, place) => `survey:${period}:${place + 1}`),
    );
    const knack = dice.between(-1, 1);
    const inTurn = (key: string, share: number): boolean => this.inTurn(key, share, knack);
    return new Map(
      [...stagesOf(study, "bot"), ...afterTasks].map((stage) => {
        const planting = { inTurn, shiftOf: this.shiftsAt(stage, placement), dice };
        return [stage, plantedAnswers(dice.shuffle(questionsAt(study, stage) ?? []), planting)];
      }),
    );
  }

  /** By attempt id, what speaking at a randomised moment does. */
  help({ arm, attempts }: Placement): Map<string, HelpEffects> {
    return new Map(
      attempts.map(({ id, condition }) => {
        const had = { arm, conditions: [condition] };
        return [
          id,
          { afterError: this.size("help_after_error", had), inFlow: this.size("help_in_flow", had) },
        ];
      }),
    );
  }

  /** An answer follows the task or training period just ended. Any other follows all the training before it. */
  private shiftsAt(stage: string, { arm, attempts }: Placement): ShiftOf {
    const { kind, period, position } = parseStage(stage);
    if (kind === "screening") return () => null;
    const inPeriod = attempts.filter((attempt) => attempt.period === period);
    const trained = attempts.filter((attempt) => this.roleOf(attempt) === "training");
    const justTrained = trained.filter((attempt) => attempt.period === period);
    const before = trained.filter((attempt) => attempt.period < (period ?? Infinity));
    const about =
      position === null
        ? justTrained.length > 0
          ? justTrained
          : before
        : inPeriod.slice(position - 1, position);
    return (outcome) => this.shift(outcome, { arm, conditions: about.map(({ condition }) => condition) });
  }

  /**
   * True for this share of the calls with the same key. Independent draws would need hundreds of bots to show
   * a modest effect for certain. A bot with more `knack`, from -1 to 1, takes turns from the next, since a
   * group in which everybody scores the same cannot be tested.
   */
  private inTurn(key: string, share: number, knack: number): boolean {
    const own = `${key}/${share}`;
    const usual = Math.min(1, Math.max(0, share));
    const owed = (this.owed.get(own) ?? 0.5) + usual;
    const succeeds = owed + (usual > 0 && usual < 1 ? knack : 0) >= 1;
    this.owed.set(own, succeeds ? owed - 1 : owed);
    return succeeds;
  }

  /** The groups are placed evenly about the middle, so that the largest effects still fit in the range. */
  private shift(outcome: string, had: { arm: string | null; conditions: string[] }): number | null {
    const effects = this.effects.filter((effect) => effect.outcome === outcome);
    if (effects.length === 0) return null;
    const sizes = [0, ...effects.map(({ size }) => size)];
    return this.size(outcome, had) - (Math.max(...sizes) + Math.min(...sizes)) / 2;
  }

  /** Where a condition and an arm have the same id, an effect means the condition. */
  private size(outcome: string, had: { arm: string | null; conditions: string[] }): number {
    const own = this.effects.filter(({ level }) =>
      Object.hasOwn(this.study.conditions, level) ? had.conditions.includes(level) : had.arm === level,
    );
    return sum(own.map((effect) => (effect.outcome === outcome ? effect.size : 0)));
  }

  private roleOf({ period }: PlannedAttempt): Role {
    return this.study.periods[period - 1]?.role ?? "training";
  }
}

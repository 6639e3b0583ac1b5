import { pick, type Random } from "@/lib/base/shared/random";
import { balancedOrders } from "@/lib/definitions/study/balanced-orders";
import { rotated, type Schedule, scheduleOf } from "@/lib/definitions/study/design";
import type { Study } from "@/lib/definitions/study/schema/study";

/** A participant's choices: arm, period order, order of task types, then the order within each type. */
export type Cell = string[];

export interface Plan extends Schedule {
  cell: Cell;
}

/** Ids never hold it. */
const JOIN = ">";

/**
 * Fills the emptiest cell, one choice at a time, so that the design is balanced at every size. `taken` are the cells
 * of the newcomer's stratum. Those of other strata only break ties.
 */
export function assign(
  study: Study,
  taken: readonly Cell[],
  random: Random,
  inOtherStrata: readonly Cell[] = [],
): Plan {
  const arm = chooseArm(study.arms, [taken, [...taken, ...inOtherStrata]], random);
  const cell: Cell = [arm];
  // The stratum acts as a choice that comes before the arm.
  const all = [...taken.map((own) => ["same", ...own]), ...inOtherStrata.map((own) => ["other", ...own])];
  const choose = (orders: string[][]): string[] => {
    const options = [...new Set(orders.map((order) => order.join(JOIN)))];
    const choice = pick(emptiest(options, ["same", ...cell], all), random);
    cell.push(choice);
    return choice.split(JOIN);
  };
  const orderOf = (items: string[], rule: "fixed" | "counterbalanced"): string[] =>
    choose(rule === "fixed" ? [items] : balancedOrders(items));

  const { conditions = [], order = "fixed" } = study.arms[arm] ?? {};
  const conditionOrder = orderOf(conditions, order);
  const types = Object.keys(study.tasks.types);
  const typeOrder = choose(
    study.tasks.order === "fixed" ? [types] : types.map((_, turn) => rotated(types, turn)),
  );
  const tasks = Object.entries(study.tasks.types).map(([type, own]): [string, string[]] => [
    type,
    orderOf(own, study.tasks.order),
  ]);
  const { periods } = scheduleOf(study, arm, { conditions: conditionOrder, types: typeOrder, tasks });
  return { arm, cell, periods };
}

/**
 * Permuted blocks: a block has as many places for each arm as its weight, and is filled in random order before the
 * next begins. Each later group of cells narrows the choice that the one before leaves.
 */
function chooseArm(arms: Study["arms"], groups: (readonly Cell[])[], random: Random): string {
  const unit = Object.values(arms).reduce((so, { weight }) => greatestDivisor(so, weight), 0);
  const weightOf = (arm: string): number => (arms[arm]?.weight ?? unit) / unit;
  const countIn = (cells: readonly Cell[], arm: string): number =>
    cells.filter(([own]) => own === arm).length;
  let open = Object.keys(arms);
  for (const cells of groups) {
    const blocks = open.map((arm) => Math.floor(countIn(cells, arm) / weightOf(arm)));
    open = open.filter((_, index) => blocks[index] === Math.min(...blocks));
  }
  const placesLeft = (arm: string): number => weightOf(arm) - (countIn(groups[0] ?? [], arm) % weightOf(arm));
  return pick(
    open.flatMap((arm) => Array<string>(placesLeft(arm)).fill(arm)),
    random,
  );
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}

/** The options least used by those who share all choices so far. Ties go to the least used in wider groups. */
function emptiest(options: string[], chosen: Cell, taken: readonly Cell[]): string[] {
  let best = options;
  for (let shared = chosen.length; shared >= 0 && best.length > 1; shared--) {
    const counts = new Map(best.map((option) => [option, 0]));
    for (const cell of taken) {
      const option = cell[chosen.length] ?? "";
      const count = counts.get(option);
      if (count !== undefined && chosen.every((choice, depth) => depth >= shared || cell[depth] === choice)) {
        counts.set(option, count + 1);
      }
    }
    const fewest = Math.min(...counts.values());
    best = best.filter((option) => counts.get(option) === fewest);
    if (shared === chosen.length) best = inSquareBegun(options, best);
  }
  return best;
}

/**
 * An odd number of items has two Latin squares of orders. Finishing one before starting the other puts each item in
 * each place equally often with half as many participants.
 */
function inSquareBegun(options: string[], unused: string[]): string[] {
  const size = options[0]?.split(JOIN).length ?? 0;
  if (size < 3 || options.length !== 2 * size) return unused;
  const squares = [options.slice(0, size), options.slice(size)];
  const left = squares.map((square) => square.filter((option) => unused.includes(option)));
  const begun = left.filter(({ length }) => length > 0 && length < size);
  return begun.length === 1 ? begun.flat() : unused;
}

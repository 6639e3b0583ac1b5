import { pick, type Random, shuffled } from "@/lib/base/shared/random";

/** A bot's seeded draws. */
export class Dice {
  constructor(private readonly random: Random) {}

  chance(probability: number): boolean {
    return this.random() < probability;
  }

  between(least: number, most: number): number {
    return least + this.random() * (most - least);
  }

  whole(least: number, most: number): number {
    return Math.floor(this.between(least, most + 1));
  }

  /** Log-normal, as people's pauses are: most near the median, a few far longer. */
  around(median: number, spread = 0.5): number {
    const normal = Math.sqrt(-2 * Math.log(1 - this.random())) * Math.cos(2 * Math.PI * this.random());
    return median * Math.exp(spread * normal);
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    return shuffled(items, this.random);
  }

  pick<Item>(items: readonly Item[]): Item {
    return pick(items, this.random);
  }
}

import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";
import { checksum } from "./checksum";

/** Draws from [0, 1). */
export type Random = () => number;

/** The same parts always give the same sequence. */
export function seededRandom(...parts: (string | number)[]): Random {
  const generator = mersenne(checksum(parts.join("/")));
  return () => uniformFloat64(generator);
}

export function pick<Item>(items: readonly Item[], random: Random): Item {
  const item = items[Math.floor(random() * items.length)];
  if (item === undefined) throw new RangeError("Cannot pick from an empty list");
  return item;
}

export function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const left = [...items];
  return items.flatMap(() => left.splice(Math.floor(random() * left.length), 1));
}

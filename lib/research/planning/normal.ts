import type { Random } from "@/lib/base/shared/random";

/** Standard normal draws, by the Box–Muller transform. */
export function normalDraws(random: Random): () => number {
  let spare: number | null = null;
  return () => {
    const kept = spare;
    spare = null;
    if (kept !== null) return kept;
    const [radius, angle] = [Math.sqrt(-2 * Math.log(1 - random())), 2 * Math.PI * random()];
    spare = radius * Math.sin(angle);
    return radius * Math.cos(angle);
  };
}

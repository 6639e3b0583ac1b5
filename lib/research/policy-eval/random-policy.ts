import { seededRandom } from "@/lib/base/shared/random";
import { addTo, type Tallies } from "./bootstrap";
import { addTallies, score } from "./score";
import type { Reference } from "./trace";

/** Averaging this many draws keeps one lucky draw from standing for chance. */
export const RANDOM_DRAWS = 200;

/** Scatters `count` interruptions evenly at random over all the work. */
export function randomTallies(references: Reference[], count: number): Tallies {
  const random = seededRandom("random policy");
  const span = references.reduce((sum, { end }) => sum + end, 0);
  const tallies: Tallies = new Map();
  for (let draw = 0; draw < RANDOM_DRAWS; draw++) {
    const times = Float64Array.from({ length: count }, () => random() * span).sort();
    let start = 0;
    let next = 0;
    for (const reference of references) {
      const interruptions = [];
      for (; (times[next] ?? Infinity) < start + reference.end; next++) {
        interruptions.push({ time: (times[next] ?? 0) - start, action: "notify" as const });
      }
      addTo(tallies, reference.person, score({ interruptions, requests: 0, overtaken: 0 }, reference));
      start += reference.end;
    }
  }
  return new Map([...tallies].map(([person, tally]) => [person, addTallies([tally], 1 / RANDOM_DRAWS)]));
}

import type { FixedBug } from "./goal";
import { countIn, topicWords } from "./words";

/** How alike two bugs are, given their positions in the list. 1 is the most. */
export type Similarity = (a: number, b: number) => number;

/** The least mean similarity at which clusters join. The two measures of meaning have different scales. */
export const DEFAULT_THRESHOLD = { lexical: 0.2, embeddings: 0.35 };

/** Below both thresholds, so that changing the same file is never enough. */
const FILE_WEIGHT = 0.15;

/** Mostly the meaning of the summaries, by their embeddings or else their words, and partly the files changed. */
export function bugSimilarity(bugs: FixedBug[], embeddings?: number[][]): Similarity {
  const meaning = embeddings
    ? cosine(embeddings)
    : overlap(bugs.map((bug) => [...topicWords(bug.summary).keys()]));
  const files = overlap(bugs.map((bug) => bug.files));
  return (a, b) => (1 - FILE_WEIGHT) * meaning(a, b) + FILE_WEIGHT * files(a, b);
}

/** The cosine of two lists, with each item weighted by its rarity among all the lists. */
function overlap(lists: string[][]): Similarity {
  const counts = countIn(lists);
  const vectors = lists.map((list) => {
    const weights = unit(list.map((item) => Math.log(1 + lists.length / (counts.get(item) ?? 1))));
    return new Map(list.map((item, index) => [item, weights[index] ?? 0]));
  });
  return (a, b) => {
    let sum = 0;
    for (const [item, weight] of vectors[a] ?? []) sum += weight * (vectors[b]?.get(item) ?? 0);
    return sum;
  };
}

function cosine(embeddings: number[][]): Similarity {
  const vectors = embeddings.map(unit);
  return (a, b) => {
    const other = vectors[b] ?? [];
    const product = (vectors[a] ?? []).reduce((sum, value, index) => sum + value * (other[index] ?? 0), 0);
    // Servers differ in the last digits from one request to the next.
    return Math.round(product * 1000) / 1000;
  };
}

function unit(vector: number[]): number[] {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

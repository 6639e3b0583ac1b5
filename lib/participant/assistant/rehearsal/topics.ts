import type { Idea } from "./idea";

const TOPICS: [RegExp, Omit<Idea, "type">][] = [
  [
    /\b(test|assert)/i,
    {
      title: "Checking a result",
      code: 'def test_total():\n    assert sum([1, 2, 3]) == 6, "wrong total"\n\n\ntest_total()',
      points: [
        "`assert` raises when its condition is false.",
        "Compare floats with `math.isclose`, and arrays with `np.allclose`.",
      ],
    },
  ],
  [
    /\b(numpy|np|array|axis|shape)/i,
    {
      title: "Working along an axis",
      code: "import numpy as np\n\ntable = np.arange(6).reshape(2, 3)\nprint(table.sum(axis=0))",
      points: [
        "`axis` names the dimension that disappears, and may be a tuple.",
        "`mean`, `max` and `argsort` take it too.",
      ],
    },
  ],
  [
    /\b(sort|order|largest|highest)/i,
    {
      title: "Sorting by a key",
      code: 'pairs = [("b", 2), ("a", 3)]\nprint(sorted(pairs, key=lambda pair: pair[1], reverse=True))',
      points: [
        "`sorted` returns a new list, and keeps ties in their order.",
        "`max` and `min` take the same `key`.",
      ],
    },
  ],
  [
    /\b(count|dict|frequen)/i,
    {
      title: "Counting with a dictionary",
      code: 'counts = {}\nfor item in ["a", "b", "a"]:\n    counts[item] = counts.get(item, 0) + 1\nprint(counts)',
      points: [
        "`.get` gives a default for a key that is not there yet.",
        "`collections.Counter` does the same in one call.",
      ],
    },
  ],
  [
    /\b(class|object|method)/i,
    {
      title: "Writing a class",
      code: "class Point:\n    def __init__(self, x, y):\n        self.x = x\n        self.y = y",
      points: [
        "`__init__` runs when you call `Point(1, 2)`.",
        "Every method takes the object itself first, as `self`.",
      ],
    },
  ],
  [
    /\b(date|today|time)/i,
    {
      title: "Comparing dates",
      code: 'from datetime import date\n\nprint(date.fromisoformat("2030-01-31") < date.today())',
      points: [
        "Dates compare with `<` and `>`, and subtract to a `timedelta`.",
        "A `date` cannot be compared with a `datetime`.",
      ],
    },
  ],
];

/** A stock answer on a common Python topic. */
export function topicIdea(question: string): Idea | undefined {
  const answer = TOPICS.find(([pattern]) => pattern.test(question))?.[1];
  return answer && { type: "Documentation", ...answer };
}

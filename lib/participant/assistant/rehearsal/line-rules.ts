import type { Idea } from "./idea";
import { placeOf, rewritten, type Source } from "./outline";

interface LineRule {
  pattern: RegExp;
  type: string;
  title: string;
  points: string[];
  /** What stands in for the matched text. It and the words above may use $1, $2 and so on. */
  replacement?: string;
}

const RULES: LineRule[] = [
  {
    pattern: /^(return |[^=]+ = )(?!.* if )(.+ \/+ len\(([\w.]+)\))$/,
    type: "Latent bug",
    title: "Guard against an empty `$3`",
    points: [
      "Dividing by `len($3)` raises `ZeroDivisionError` when it is empty.",
      "This gives 0 instead. Check that 0 is the right answer for you.",
    ],
    replacement: "$1$2 if len($3) else 0",
  },
  {
    pattern: /^except:/,
    type: "Latent bug",
    title: "Catch less than everything",
    points: [
      "A bare `except` also hides typing mistakes and interrupts.",
      "Name the narrowest exception that you expect.",
    ],
    replacement: "except Exception:",
  },
  {
    pattern: /^def .*?(\w+) ?= ?(\[\]|\{\})/,
    type: "Latent bug",
    title: "The default for `$1` is shared",
    points: [
      "`$2` is made once, so every call that leaves `$1` out shares it.",
      "Default to `None`, and make a new one inside.",
    ],
  },
  {
    pattern: /== None\b/,
    type: "Improve code",
    title: "Compare with `is None`",
    points: [
      "`==` can be redefined, and on an array it compares each element.",
      "`is` asks only whether the value is `None` itself.",
    ],
    replacement: "is None",
  },
  {
    pattern: /^for (\w+) in range\(len\(([\w.]+)\)\):/,
    type: "Improve code",
    title: "Loop with `enumerate`",
    points: [
      "`enumerate` gives the position and the item together.",
      "`item` can then replace `$2[$1]` in the loop.",
    ],
    replacement: "for $1, item in enumerate($2):",
  },
  {
    pattern: /\bnp\.(\w+)\(/,
    type: "Documentation",
    title: "Check how `np.$1` is called",
    points: [
      "`help(np.$1)` prints its arguments and examples.",
      "Print the `.shape` of its result: a wrong shape is the usual surprise.",
    ],
  },
  {
    pattern: /\b(sorted|max|min)\(/,
    type: "Documentation",
    title: "`$1` takes a `key`",
    points: [
      "`key=` names a function whose results are compared in place of the items.",
      "A key that returns a tuple breaks ties in order.",
    ],
  },
];

const MAX_LINE_CHARACTERS = 300;

/** What single lines suggest, the first match of each rule. */
export function lineIdeas(source: Source): Idea[] {
  const lines = source.lines.map((line) => (line.length > MAX_LINE_CHARACTERS ? "" : line.trim()));
  return RULES.flatMap(({ pattern, type, title, points, replacement }) => {
    const line = lines.findIndex((text) => !text.startsWith("#") && pattern.test(text));
    const text = lines[line];
    if (text === undefined) return [];
    const groups = pattern.exec(text) ?? [];
    const fill = (words: string): string => words.replace(/\$(\d)/g, (_all, group) => groups[group] ?? "");
    const code = replacement && rewritten(source, line, [text.replace(pattern, replacement)]);
    return [{ type, title: `${fill(title)} ${placeOf(source, line)}`, points: points.map(fill), code, line }];
  });
}

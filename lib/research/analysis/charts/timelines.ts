import { dot, gridX, type PlotOptions, ruleY, text } from "@observablehq/plot";
import { groupBy } from "@/lib/base/shared/group-by";
import { TIMELINE_KINDS, type Timeline } from "../measures/use";
import type { Series } from "../view/series";
import { textHeight, wrapped } from "./lettering";
import { rowAxis, WIDTH } from "./parts";

/** An expand is followed within seconds by what came of it, so the two go on opposite sides of the line. */
const LETTERS: Record<(typeof TIMELINE_KINDS)[number], { letter: string; dy: number }> = {
  expand: { letter: "E", dy: -9 },
  request: { letter: "R", dy: -9 },
  preview: { letter: "P", dy: 9 },
  accept: { letter: "A", dy: 9 },
  copy: { letter: "C", dy: 9 },
};

const LETTER_WIDTH = 8;
const MARGIN_RIGHT = 30;
const TIMELINE_KEY = TIMELINE_KINDS.map((kind) => `${LETTERS[kind].letter} ${kind}`).join(", ");

/** Up to `count` items at even steps through the list, from the middle of each step. */
export function spreadOver<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  const places = Array.from({ length: count }, (_, index) =>
    Math.floor(((index + 0.5) * items.length) / count),
  );
  return items.filter((_, index) => places.includes(index));
}

/** Moves letters right until none overlap. One that would stray over three widths is left to its dot. */
export function setApart<Letter extends { minute: number }>(letters: Letter[], width: number): Letter[] {
  const placed: Letter[] = [];
  for (const letter of letters.toSorted((a, b) => a.minute - b.minute)) {
    const minute = Math.max(letter.minute, (placed.at(-1)?.minute ?? -Infinity) + width);
    if (minute - letter.minute <= 3 * width) placed.push({ ...letter, minute });
  }
  return placed;
}

export function timelineChart(groups: (Series & { timelines: Timeline[] })[]): PlotOptions {
  // Each condition's name takes a row of its own.
  const rows = groups
    .flatMap(({ timelines, label, colour }) => [
      { label: "", heading: label, colour, seconds: null },
      ...timelines.map(({ participant, seconds }) => ({
        label: participant,
        heading: null,
        colour,
        seconds,
      })),
    ])
    .map((row, index) => ({ ...row, index }));
  const points = rows.flatMap(({ seconds, index, colour }) =>
    TIMELINE_KINDS.flatMap((kind) =>
      (seconds?.[kind] ?? []).map((time) => ({ ...LETTERS[kind], index, colour, minute: time / 60 })),
    ),
  );
  const last = Math.ceil(points.reduce((latest, { minute }) => Math.max(latest, minute), 1));
  const { layout, rowsHeight } = rowAxis(
    rows.map(({ label }) => label),
    36,
  );
  const letterMinutes = (last * LETTER_WIDTH) / (WIDTH - layout.marginLeft - MARGIN_RIGHT);
  const letters = [...groupBy(points, ({ dy }) => dy)].map(([dy, side]) => {
    const placed = [...groupBy(side, ({ index }) => index).values()].flatMap((row) =>
      setApart(row, letterMinutes),
    );
    return text(placed, { x: "minute", y: "index", text: "letter", dy, fontSize: 10, fontWeight: 600 });
  });
  const headings = rows.flatMap(({ heading, index }) =>
    heading === null ? [] : { index, heading: wrapped(heading, WIDTH - layout.marginLeft - MARGIN_RIGHT) },
  );
  const tallest = Math.max(0, ...headings.map(({ heading }) => textHeight(heading)));
  return {
    ...layout,
    y: { ...layout.y, type: "point", padding: 0.5 },
    width: WIDTH,
    height: Math.max(rowsHeight, tallest * rows.length) + 46,
    marginTop: 4,
    marginRight: MARGIN_RIGHT,
    marginBottom: 42,
    x: {
      domain: [0, last],
      tickSize: 0,
      label: `Minutes into the period (${TIMELINE_KEY})`,
      labelAnchor: "center",
      labelArrow: "none",
    },
    marks: [
      gridX({ strokeOpacity: 0.06 }),
      text(headings, { y: "index", text: "heading", frameAnchor: "left", fontWeight: 600, dy: 4 }),
      ruleY(
        rows.filter((row) => row.seconds),
        { y: "index", stroke: "colour", strokeWidth: 1.25 },
      ),
      dot(points, { x: "minute", y: "index", fill: "colour", r: 2.5 }),
      letters,
    ],
  };
}

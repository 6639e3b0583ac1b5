import { t as pageText, type Translate } from "@/lib/definitions/texts/texts";
import type { Battery, Item, Question } from "./question";

const TLX_ITEMS = ["mental", "physical", "temporal", "performance", "effort", "frustration"] as const;
const SUS_ITEMS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] as const;

export function isBattery(question: Question): question is Battery {
  return question.type === "grid" || question.type === "nasa-tlx" || question.type === "sus";
}

/** What a question asks for, one answer at a time. An item of a battery is named `battery_row`. */
export function itemsOf(question: Question, t: Translate = pageText): Item[] {
  if (!isBattery(question)) return [question];
  const { id, required } = question;
  switch (question.type) {
    case "grid": {
      const { min, max, minLabel, maxLabel } = question;
      const scale = { type: "scale", required, min, max, minLabel, maxLabel } as const;
      return Object.entries(question.rows).map(([row, text]) => ({ ...scale, id: `${id}_${row}`, text }));
    }
    case "sus":
      return SUS_ITEMS.map((number) => ({
        type: "scale",
        id: `${id}_${number}`,
        text: t(`sus.item${number}`),
        required,
        min: 1,
        max: 5,
        minLabel: t("sus.disagree"),
        maxLabel: t("sus.agree"),
      }));
    case "nasa-tlx":
      return TLX_ITEMS.map((name) => ({
        type: "slider",
        id: `${id}_${name}`,
        text: t(`tlx.${name}`),
        required,
        min: 0,
        max: 100,
        step: 5,
        minLabel: t(name === "performance" ? "tlx.perfect" : "tlx.low"),
        maxLabel: t(name === "performance" ? "tlx.failure" : "tlx.high"),
      }));
  }
}

/** A question's texts that are read as Markdown, by the setting that holds them. */
export function markdownIn(question: Question): Record<string, string[]> {
  return {
    text: [question.text],
    options: "options" in question ? question.options : [],
    rows: "rows" in question ? Object.values(question.rows) : [],
  };
}

/** The quiz that an item counts towards, if it has a right answer. */
export function quizOf({ correct, quiz }: Item): string | null {
  return correct ? (quiz ?? "quiz") : null;
}

/** The items of a battery for which a high answer lowers the total. */
export function reversedItems(battery: Battery): string[] {
  if (battery.type === "nasa-tlx") return [];
  const rows = battery.type === "grid" ? battery.reversed : SUS_ITEMS.filter((number) => number % 2 === 0);
  return rows.map((row) => `${battery.id}_${row}`);
}

/** The least and the greatest total. Null for a grid that has none. */
export function totalRange(battery: Battery): { min: number; max: number } | null {
  if (battery.type !== "grid") return { min: 0, max: 100 };
  if (!battery.total) return null;
  const times = battery.total === "sum" ? Object.keys(battery.rows).length : 1;
  return { min: battery.min * times, max: battery.max * times };
}

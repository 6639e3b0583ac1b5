import type { Answer, Item } from "@/lib/definitions/study/schema/question";

export interface ControlProps<Type extends Item["type"] = Item["type"]> {
  question: Extract<Item, { type: Type }>;
  answer: Answer | undefined;
  onChange(answer: Answer): void;
}

/** The state of a page of questions, by item id. */
export interface Responses {
  answerTo(id: string): Answer | undefined;
  problemWith(item: Item): string | null;
  onChange(id: string, answer: Answer): void;
}

export const CHOICE =
  "cursor-pointer rounded-md border hover:bg-sunken has-checked:border-accent has-checked:bg-accent-soft";

/** The name of an item's control, by which the page finds it to give it the focus. */
export function controlName(id: string): string {
  return `question-${id}`;
}

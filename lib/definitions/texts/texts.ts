import { isAppError, messageOf } from "@/lib/base/shared/errors";
import { CATALOGUE } from "./catalogue";

export type TextKey = keyof typeof CATALOGUE;

/** A study's language, and the texts that it replaces. */
export interface Wording {
  language: string;
  texts: Record<string, string>;
}

/** Gives a participant's interface text, with its values filled in. */
export type Translate = (key: TextKey, values?: Record<string, string | number>) => string;

export const PLACEHOLDER = /\{(\w+)\}/g;

/** In an error's details, says that its message is already in the study's words. */
export const WORDED = { worded: true } as const;

/** The server serves many studies at once, so it makes one of these for each use. */
export function translator({ language, texts }: Wording): Translate {
  return (key, values = {}) =>
    (texts[key] ?? CATALOGUE[key]).replace(
      PLACEHOLDER,
      (mark, name: string) => values[name]?.toLocaleString(language) ?? mark,
    );
}

let current: Wording = { language: "en", texts: {} };

/** A page shows one study. Only the browser may call this, through `adoptWording`. */
export function setPageWording(wording: Wording): void {
  current = wording;
}

export function pageLanguage(): string {
  return current.language;
}

/** In the words of the page's study. On the server it is always English. */
export const t: Translate = (key, values) => translator(current)(key, values);

/** Tells a participant why a request to the assistant gave no answer. The log has the details. */
export function whyNoAnswer(cause: string): string {
  const key = `noAnswer.${cause}`;
  return t(key in CATALOGUE ? (key as TextKey) : "noAnswer.other");
}

/** Errors have precise English messages. A study that words a kind of error itself gets that wording instead. */
export function errorText(error: unknown): string {
  if (isAppError(error) && (error.details as Partial<typeof WORDED> | undefined)?.worded)
    return error.message;
  const key = `error.${isAppError(error) ? error.code : "other"}`;
  return current.texts[key in CATALOGUE ? key : "error.other"] ?? messageOf(error);
}

import { setPageWording, type Wording } from "@/lib/definitions/texts/texts";

/** From now on the page speaks in the study's words. Screen readers and spelling checkers follow `lang`. */
export function adoptWording(wording: Wording): void {
  setPageWording(wording);
  document.documentElement.lang = wording.language;
}

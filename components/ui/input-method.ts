/** The key code of any key that an input method has handled. */
const INPUT_METHOD_KEY = 229;

export type ComposingKey = Pick<KeyboardEvent, "keyCode" | "isComposing">;

/**
 * Enter confirms a word in an input method, as for Japanese, and Escape cancels it. Safari ends the
 * composition before it reports that key, so there only the key code shows it.
 */
export function belongsToInputMethod({ keyCode, isComposing }: ComposingKey): boolean {
  return isComposing || keyCode === INPUT_METHOD_KEY;
}

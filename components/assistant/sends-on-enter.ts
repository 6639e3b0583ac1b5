/** The key code of any key that an input method has handled. */
const INPUT_METHOD_KEY = 229;

type Key = Pick<KeyboardEvent, "key" | "keyCode" | "shiftKey" | "isComposing">;

/**
 * Enter also confirms a word in an input method, as for Japanese. Safari ends the composition before it
 * reports that key, so there only the key code tells the two apart.
 */
export function sendsOnEnter({ key, keyCode, shiftKey, isComposing }: Key): boolean {
  return key === "Enter" && !shiftKey && !isComposing && keyCode !== INPUT_METHOD_KEY;
}

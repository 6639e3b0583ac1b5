/**
 * Mid tones, so that one set serves light and dark pages. Neighbours differ in lightness or along the
 * blue-yellow axis, which red-green colour blindness spares. Grey leads, since studies list their control first.
 */
const PALETTE = [
  "#8b94a3",
  "#2b7bd6",
  "#d98200",
  "#0b8068",
  "#c76fb0",
  "#cc4a21",
  "#2aa5c4",
  "#7f62d9",
] as const;

/** `conditionIds` is in the order of the study file. Colours repeat after eight conditions. */
export function conditionColour(conditionIds: string[], id: string): string {
  const index = conditionIds.indexOf(id);
  return PALETTE[(index < 0 ? conditionIds.length : index) % PALETTE.length] ?? PALETTE[0];
}

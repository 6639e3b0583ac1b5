import { t } from "@/lib/definitions/texts/texts";

const LEAST_SCREEN_WIDTH = 900;

/** Why this device cannot take the study, in words for the participant, or null if it can. */
export function deviceProblem(): string | null {
  const hasMouse = !matchMedia("(pointer: coarse)").matches || matchMedia("(any-pointer: fine)").matches;
  // Zooming in makes some browsers report a smaller screen.
  const width = Math.max(screen.width, innerWidth) * Math.max(1, devicePixelRatio);
  if (!hasMouse || width < LEAST_SCREEN_WIDTH) {
    return t("device.keyboard");
  }
  const recent =
    typeof WebAssembly === "object" && typeof Worker === "function" && "toSorted" in Array.prototype;
  if (!recent) {
    return t("device.browser");
  }
  return navigator.cookieEnabled ? null : t("device.cookies");
}

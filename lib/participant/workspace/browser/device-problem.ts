const LEAST_SCREEN_WIDTH = 900;

/** Why this device cannot take the study, in words for the participant, or null if it can. */
export function deviceProblem(): string | null {
  const hasMouse = !matchMedia("(pointer: coarse)").matches || matchMedia("(any-pointer: fine)").matches;
  // Zooming in makes some browsers report a smaller screen.
  const width = Math.max(screen.width, innerWidth) * Math.max(1, devicePixelRatio);
  if (!hasMouse || width < LEAST_SCREEN_WIDTH) {
    return "This study needs a laptop or desktop computer with a keyboard. Please open the same link on one.";
  }
  const recent =
    typeof WebAssembly === "object" && typeof Worker === "function" && "toSorted" in Array.prototype;
  if (!recent) {
    return "This browser cannot run the study. Please open the same link in a current Chrome, Edge, Firefox or Safari.";
  }
  return navigator.cookieEnabled
    ? null
    : "The study keeps your place with a cookie. Please allow cookies and reload.";
}

import { dt, lbeta, qt } from "lib-r-math.js";
import { ALPHA } from "./describe";

/**
 * The two-sided p-value of t. With fractional degrees of freedom the library's own is out by up to 7e-8, which moves
 * an interval in seconds by more than 1e-6.
 */
export function twoSidedP(t: number, df: number): number {
  const [x, rest] = [df / (df + t * t), (t * t) / (df + t * t)];
  // The continued fraction converges quickly on one side of the distribution's mean.
  return x < (df + 2) / (df + 5)
    ? incompleteBeta(x, rest, df / 2, 0.5)
    : 1 - incompleteBeta(rest, x, 0.5, df / 2);
}

/** 95%. One step of Newton's method corrects the library's quantile. */
export function tInterval(estimate: number, se: number, df: number): [number, number] {
  const rough = qt(1 - ALPHA / 2, df);
  const half = se * (rough + (twoSidedP(rough, df) - ALPHA) / (2 * dt(rough, df)));
  return [estimate - half, estimate + half];
}

/** The regularised function, by Lentz's evaluation of its continued fraction. `rest` is 1 − x. */
function incompleteBeta(x: number, rest: number, a: number, b: number): number {
  let [fraction, upper, lower] = [1, 1, 0];
  for (let step = 1; step < 10_000; step++) {
    const m = Math.floor(step / 2);
    const term =
      (x * (step % 2 === 1 ? -(a + m) * (a + b + m) : m * (b - m))) / ((a + step - 1) * (a + step));
    lower = 1 / (1 + term * lower);
    upper = 1 + term / upper;
    fraction *= upper * lower;
    if (Math.abs(upper * lower - 1) < 1e-15) break;
  }
  return Math.exp(a * Math.log(x) + b * Math.log(rest) - lbeta(a, b)) / (a * fraction);
}

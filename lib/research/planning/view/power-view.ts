import type { Power } from "../power";

/** POST /api/admin/studies/<study>/power. */
export interface PowerView {
  power: Power;
  /** For an element with the class `report`. */
  html: string;
  /** The draft, with this result as its sample size. */
  preregistration: string;
}

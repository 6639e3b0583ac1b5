import { conditionColour } from "../condition-colours";
import { type Design, labelIn } from "../data/design";

/** A name with the colour that it has in every table and chart. */
export interface Series {
  label: string;
  colour: string;
  hollow?: boolean;
}

export function conditionSeries({ conditions }: Design, id: string): Series {
  const ids = conditions.map((condition) => condition.id);
  return { label: labelIn(conditions, id), colour: conditionColour(ids, id) };
}

export function armSeries(design: Design, id: string): Series {
  const { name: label = id, condition } = design.arms.find((arm) => arm.id === id) ?? {};
  return { label, colour: conditionSeries(design, condition ?? design.baseline).colour };
}

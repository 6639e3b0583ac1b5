import { groupBy } from "@/lib/base/shared/group-by";
import { type Parts, readParts } from "@/lib/definitions/study/parts";
import type { Sample } from "../data/sample";

export interface Layout extends Parts {
  /** The condition that a participant last had as a treatment, up to and including a period. */
  lastCondition(participant: string, period: number): string | null;
  /** The arm that the others are compared with. */
  referenceArm: string;
}

export function readLayout({ attempts, study, design }: Sample): Layout {
  const parts = readParts(attempts, study);
  const treatments = attempts.filter((row) => parts.partOf(row) === "treatment");
  const history = groupBy(treatments, (row) => row.participant_id);
  const onlyReference = design.arms.find(({ id }) => {
    const rows = treatments.filter((row) => row.arm === id);
    return rows.length > 0 && rows.every((row) => row.condition === design.reference);
  });
  return {
    ...parts,
    lastCondition: (participant, period) =>
      history.get(participant)?.findLast((row) => row.period <= period)?.condition ?? null,
    referenceArm: (onlyReference ?? design.arms[0])?.id ?? "",
  };
}

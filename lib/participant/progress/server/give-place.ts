import type { Transaction } from "@/lib/base/db/database";
import { seededRandom } from "@/lib/base/shared/random";
import type { Places } from "@/lib/definitions/study/schema/recruitment";
import { lockStudy } from "@/lib/definitions/study/server/lock-study";
import type { Mode, ParticipantStatus } from "@/lib/definitions/study/vocabulary";
import { assign, type Cell, type Plan } from "@/lib/participant/assignment/assign";
import { rehearsedConditions } from "@/lib/participant/models/server/require-real-models";
import { FULL_STAGE } from "@/lib/participant/protocol/stages";
import type { Change } from "./change-participant";
import { endPart, enterStage } from "./transitions";

/** Whether live participants hold every place. Pilots and bots use up none. */
export async function isFull(
  tx: Transaction,
  studyId: string,
  mode: Mode,
  { cap, capCounts }: Places,
): Promise<boolean> {
  if (mode !== "live" || cap === undefined) return false;
  const counted: ParticipantStatus[] = capCounts === "completed" ? ["completed"] : ["active", "completed"];
  const where = { studyId, mode, arm: { not: null }, status: { in: counted } };
  return (await tx.participant.count({ where })) >= cap;
}

/** Assigns a participant who has consented and passed screening. */
export async function givePlace(change: Change, places: Places): Promise<void> {
  const { tx, study, participant } = change;
  const { studyId, mode } = participant;
  await lockStudy(tx, studyId);
  if (await isFull(tx, studyId, mode, places)) {
    enterStage(change, FULL_STAGE);
    return endPart(change, "screened_out");
  }
  const assigned = await tx.participant.findMany({
    where: { studyId, mode, arm: { not: null } },
    select: { cell: true, status: true },
    orderBy: [{ lastActiveAt: "desc" }, { id: "asc" }],
  });
  const cellsOf = (wanted: ParticipantStatus): Cell[] =>
    assigned.flatMap(({ cell, status }) => (status === wanted ? [cell] : []));
  // A newcomer beyond the cap is a recruiting service's replacement for someone who left without telling us.
  // That is most likely whoever has been idle longest, so the balance is worked out without them.
  const others = mode === "live" && places.cap !== undefined ? places.cap - 1 : Infinity;
  const taken = [...cellsOf("completed"), ...cellsOf("active")].slice(0, others);
  await adoptPlan(change, assign(study, taken, seededRandom(study.seed, mode, assigned.length)));
}

export async function adoptPlan(change: Change, { arm, cell, periods }: Plan): Promise<void> {
  const { tx, study, participant, services, log } = change;
  const attempts = periods.flatMap(({ condition, tasks }, period) =>
    tasks.map((task, position) => ({ condition, task, period: period + 1, position: position + 1 })),
  );
  await tx.attempt.createMany({
    data: attempts.map((attempt, index) => ({
      ...attempt,
      id: `${participant.id}-${index + 1}`,
      participantId: participant.id,
    })),
  });
  const conditions = periods.map(({ condition }) => condition);
  participant.arm = arm;
  participant.cell = cell;
  participant.rehearsal ||=
    participant.mode !== "live" && rehearsedConditions(study, conditions, services.env).length > 0;
  log({ type: "assigned", arm, periods });
  enterStage(change, "instructions:1");
}

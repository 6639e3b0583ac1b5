import { setImmediate } from "node:timers/promises";
import type {
  Answer,
  Attempt,
  Grade,
  Label,
  ModelCall,
  Participant,
  Recruitment,
  Transaction,
} from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import { type LoadedVersion, loadVersion } from "@/lib/definitions/study/server/load-version";
import type { Mode } from "@/lib/definitions/study/vocabulary";
import type { ModeCounts } from "../request";
import { type ParticipantLog, readLog } from "./read-log";

/** One participant's reads take milliseconds, but on the embedded database they wait their turn. */
const TRANSACTION = { isolationLevel: "RepeatableRead", maxWait: 120_000, timeout: 120_000 } as const;

/** The database works on this many while the caller works on, or compresses, an earlier one. */
const READ_AHEAD = 3;

export type AttemptRecord = Attempt & { grades: Grade[]; labels: Label[] };

/** All that is stored about a participant, as it stood at one instant. */
export interface ParticipantRecord extends Participant, ParticipantLog {
  version: LoadedVersion;
  recruitment: Recruitment | null;
  attempts: AttemptRecord[];
  answers: Answer[];
  calls: ModelCall[];
}

export interface Selection {
  studyId: string;
  modes: readonly Mode[];
}

export async function countByMode({ db }: Services, studyId: string): Promise<ModeCounts> {
  if (!(await db.study.findUnique({ where: { id: studyId } }))) {
    throw new AppError("not_found", `There is no study "${studyId}".`);
  }
  const counts = { live: 0, pilot: 0, preview: 0, bot: 0 };
  for (const { mode, _count } of await db.participant.groupBy({
    by: ["mode"],
    where: { studyId },
    _count: true,
  })) {
    counts[mode] = _count;
  }
  return counts;
}

/**
 * Those who had joined when it began, oldest first. Each is read in one short transaction, so their rows agree
 * across all tables, and none stays open while the caller waits.
 */
export async function* readParticipants(
  services: Services,
  { studyId, modes }: Selection,
): AsyncGenerator<ParticipantRecord> {
  const chosen = await services.db.participant.findMany({
    where: { studyId, mode: { in: [...modes] } },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
    select: { id: true },
  });
  async function read(index: number): Promise<ParticipantRecord | null> {
    const id = chosen[index]?.id;
    if (id === undefined) return null;
    // The embedded database answers without leaving the event loop, and participants' requests must get a turn.
    await setImmediate();
    const stored = await services.db.$transaction((tx) => readParticipant(tx, id), TRANSACTION);
    return stored && { ...stored, version: await loadVersion(services, studyId, stored.versionNumber) };
  }
  function readAhead(index: number): Promise<ParticipantRecord | null> {
    const reading = read(index);
    // A failure is thrown when its turn comes, and must not count as unhandled before.
    reading.catch(() => {});
    return reading;
  }
  const ahead = Array.from({ length: READ_AHEAD }, (_, index) => readAhead(index));
  for (const index of chosen.keys()) {
    const participant = await ahead.shift();
    ahead.push(readAhead(index + READ_AHEAD));
    // Null if they were erased meanwhile.
    if (participant) yield participant;
  }
}

/** One query at a time: with `include`, Prisma sends several at once down the transaction's one connection. */
async function readParticipant(
  tx: Transaction,
  id: string,
): Promise<Omit<ParticipantRecord, "version"> | null> {
  const participant = await tx.participant.findUnique({ where: { id } });
  if (!participant) return null;
  const where = { participantId: id };
  const attempts = await tx.attempt.findMany({ where, orderBy: [{ period: "asc" }, { position: "asc" }] });
  const ofAttempts = { attemptId: { in: attempts.map((attempt) => attempt.id) } };
  const grades = await tx.grade.findMany({ where: ofAttempts, orderBy: { id: "asc" } });
  const labels = await tx.label.findMany({ where: ofAttempts, orderBy: [{ time: "asc" }, { id: "asc" }] });
  return {
    ...participant,
    attempts: attempts.map((attempt) => ({
      ...attempt,
      grades: grades.filter(({ attemptId }) => attemptId === attempt.id),
      labels: labels.filter(({ attemptId }) => attemptId === attempt.id),
    })),
    recruitment: await tx.recruitment.findUnique({ where }),
    answers: await tx.answer.findMany({ where, orderBy: [{ answeredAt: "asc" }, { question: "asc" }] }),
    calls: await tx.modelCall.findMany({ where, orderBy: [{ startedAt: "asc" }, { id: "asc" }] }),
    ...(await readLog(tx, id)),
  };
}

import type {
  Answer,
  Attempt,
  Grade,
  Label,
  ModelCall,
  Participant,
  Progress,
  Recruitment,
  Submission,
  Transaction,
} from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import { type LoadedVersion, loadVersion } from "@/lib/definitions/study/server/load-version";
import type { Mode } from "@/lib/definitions/study/vocabulary";
import type { ModeCounts } from "../request";
import { fetchLog, type LogText, type ParticipantLog, parseLog } from "./read-log";

/** One participant's reads take milliseconds, but on the embedded database they wait their turn. */
const TRANSACTION = { isolationLevel: "RepeatableRead", maxWait: 120_000, timeout: 120_000 } as const;

/** The database works on this many while the caller works on, or compresses, an earlier one. */
const READ_AHEAD = 2;

export type AttemptRecord = Attempt & {
  grades: Grade[];
  labels: Label[];
  submissions: Submission[];
  progress: Progress | undefined;
};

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
  /** Exactly these participants, in this order. */
  order?: readonly string[];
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

export async function* readParticipants(
  services: Services,
  selection: Selection,
): AsyncGenerator<ParticipantRecord> {
  yield* eachParticipant(services, await idsOf(services, selection), (id) => readParticipant(services, id));
}

/** Those who have joined by now, oldest first. */
export async function idsOf(
  { db }: Services,
  { studyId, modes, order }: Selection,
): Promise<readonly string[]> {
  if (order) return order;
  const joined = await db.participant.findMany({
    where: { studyId, mode: { in: [...modes] } },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
    select: { id: true },
  });
  return joined.map(({ id }) => id);
}

/** `read` gives null for one who was erased meanwhile. */
export async function* eachParticipant<Item>(
  { embedded, reportProgress }: Pick<Services, "embedded" | "reportProgress">,
  chosen: readonly string[],
  read: (id: string) => Promise<Item | null>,
): AsyncGenerator<Item> {
  // On the embedded database, a read ahead would hold everyone up while this thread is busy with an earlier one.
  const readAhead = embedded ? 0 : READ_AHEAD;
  const reading: Promise<Item | null>[] = [];
  for (const done of chosen.keys()) {
    reportProgress?.(done, chosen.length);
    for (const id of chosen.slice(done + reading.length, done + 1 + readAhead)) {
      const item = read(id);
      // A failure is thrown when its turn comes, and must not count as unhandled before.
      item.catch(() => {});
      reading.push(item);
    }
    const item = await reading.shift();
    if (item) yield item;
  }
}

/** In one short transaction, so that their rows agree across all tables. */
export async function readParticipant(services: Services, id: string): Promise<ParticipantRecord | null> {
  const stored = await services.db.$transaction((tx) => readRows(tx, id), TRANSACTION);
  if (!stored) return null;
  const { log, ...rows } = stored;
  return {
    ...rows,
    ...parseLog(id, log),
    version: await loadVersion(services, rows.studyId, rows.versionNumber),
  };
}

/** One query at a time: with `include`, Prisma sends several at once down the transaction's one connection. */
async function readRows(
  tx: Transaction,
  id: string,
): Promise<(Omit<ParticipantRecord, "version" | keyof ParticipantLog> & { log: LogText }) | null> {
  const participant = await tx.participant.findUnique({ where: { id } });
  if (!participant) return null;
  const where = { participantId: id };
  const attempts = await tx.attempt.findMany({ where, orderBy: [{ period: "asc" }, { position: "asc" }] });
  const ofAttempts = { attemptId: { in: attempts.map((attempt) => attempt.id) } };
  const grades = await tx.grade.findMany({ where: ofAttempts, orderBy: { id: "asc" } });
  const labels = await tx.label.findMany({ where: ofAttempts, orderBy: [{ time: "asc" }, { id: "asc" }] });
  const submissions = await tx.submission.findMany({ where: ofAttempts, orderBy: { number: "asc" } });
  const progress = await tx.progress.findMany({ where: ofAttempts });
  return {
    ...participant,
    attempts: attempts.map((attempt) => ({
      ...attempt,
      grades: grades.filter(({ attemptId }) => attemptId === attempt.id),
      submissions: submissions.filter(({ attemptId }) => attemptId === attempt.id),
      progress: progress.find(({ attemptId }) => attemptId === attempt.id),
      labels: labels.filter(({ attemptId }) => attemptId === attempt.id),
    })),
    recruitment: await tx.recruitment.findUnique({ where }),
    answers: await tx.answer.findMany({ where, orderBy: [{ answeredAt: "asc" }, { question: "asc" }] }),
    calls: await tx.modelCall.findMany({ where, orderBy: [{ startedAt: "asc" }, { id: "asc" }] }),
    log: await fetchLog(tx, id),
  };
}

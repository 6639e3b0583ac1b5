import { fromJson } from "@/lib/base/db/json";
import type { Score } from "@/lib/base/python/score";
import type { Services } from "@/lib/base/services/services";
import type { LoggedEvent } from "@/lib/definitions/events/event";
import { describeFaults } from "@/lib/definitions/events/log-faults";
import { type Code, MAIN_FILE } from "@/lib/definitions/files/files";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import { csvLines, csvRows } from "../csv";
import { iso } from "../derive/context";
import type { Piece } from "../piece";
import { attemptMoments } from "../progsnap2/attempt-events";
import {
  CODE_STATE_COLUMNS,
  MAIN_COLUMNS,
  type MainRow,
  METADATA,
  SECTION_COLUMN,
  SUBJECT_COLUMNS,
} from "../progsnap2/columns";
import type { Moment } from "../progsnap2/moment";
import { readme } from "../progsnap2/readme";
import { recruitment } from "../tables/study";
import { currentGrade, logOf, marksOf } from "./attempt-rows";
import { CodeStateTable, referTo } from "./code-state-table";
import { deriveSafely } from "./derive-safely";
import { type AttemptRecord, type ParticipantRecord, readParticipants } from "./read-participants";
import { type Contents, header, recruitmentLine } from "./tidy-pieces";

export const MAIN_TABLE = "MainTable.csv";
const METADATA_FILE = "DatasetMetadata.csv";
const CODE_STATES = "CodeStates.csv";
const SUBJECTS = "LinkTables/Subject.csv";
const ROWS_A_PIECE = 1000;

export async function* progSnap2Pieces(
  services: Services,
  { about, withRecruitment }: Contents,
): AsyncGenerator<Piece> {
  yield { file: MAIN_TABLE, text: csvLines([MAIN_COLUMNS]) };
  const withSections = await hasProject(services, about.studyId);
  yield {
    file: CODE_STATES,
    text: csvLines([[...CODE_STATE_COLUMNS, ...(withSections ? [SECTION_COLUMN] : [])]]),
  };
  yield { file: SUBJECTS, text: csvLines([SUBJECT_COLUMNS]) };
  if (withRecruitment) yield header("recruitment", recruitment);
  for await (const participant of readParticipants(services, about)) {
    const tools = `Interject ${about.release};Python 3`;
    const { line, attempts } = deriveSafely(participant, (usable) => ({
      line: subjectLine(usable),
      attempts: momentsOf(usable),
    }));
    yield line;
    yield* subjectPieces(participant.id, attempts, { tools, withSections });
    if (withRecruitment) yield recruitmentLine(participant);
  }
  yield { file: "README.md", text: readme(about) };
  yield { file: METADATA_FILE, text: csvLines(METADATA) };
}

async function hasProject(services: Services, studyId: string): Promise<boolean> {
  for (const { number } of await services.db.version.findMany({
    where: { studyId },
    select: { number: true },
  })) {
    const { tasks } = await loadVersion(services, studyId, number);
    if (Object.values(tasks).some(({ project }) => project)) return true;
  }
  return false;
}

function subjectLine(participant: ParticipantRecord): Piece {
  const { id, arm, status, versionNumber, rehearsal, faults } = participant;
  const { mode, excluded } = marksOf(participant);
  const cells = [id, arm, status, versionNumber, mode, excluded, rehearsal, describeFaults(faults)];
  return { file: SUBJECTS, text: csvLines([cells]) };
}

interface AttemptMoments {
  attempt: AttemptRecord;
  events: readonly LoggedEvent[];
  moments: Moment[];
}

function momentsOf(participant: ParticipantRecord): AttemptMoments[] {
  return participant.attempts.flatMap((attempt) => {
    if (!attempt.openedAt) return [];
    const grade = currentGrade(attempt);
    const score = fromJson<Score>(grade?.scoreJson);
    const log = logOf(participant, attempt);
    const moments = attemptMoments({
      ...log,
      referTo,
      id: attempt.id,
      status: attempt.status,
      openedAt: attempt.openedAt.getTime(),
      graded: score && { score, code: fromJson<Code>(grade?.codeJson) ?? "" },
      entry: participant.version.tasks[attempt.task]?.project?.entry ?? MAIN_FILE,
      submissions: attempt.submissions.map(({ number, time, codeJson, scoreJson, regradedJson }) => ({
        number,
        time: time.getTime(),
        code: fromJson<Code>(codeJson),
        score: fromJson<Score>(regradedJson ?? scoreJson),
      })),
    });
    return { attempt, events: log.events, moments };
  });
}

function* subjectPieces(
  subject: string,
  attempts: AttemptMoments[],
  { tools, withSections }: { tools: string; withSections: boolean },
): Generator<Piece> {
  const timesMet = new Map<string, number>();
  let order = 0;
  for (const { attempt, events, moments } of attempts) {
    timesMet.set(attempt.task, (timesMet.get(attempt.task) ?? 0) + 1);
    const states = new CodeStateTable();
    let state = "";
    for (let start = 0; start < moments.length; start += ROWS_A_PIECE) {
      const rows = moments.slice(start, start + ROWS_A_PIECE).map(({ time, row, code, child }): MainRow => {
        if (code) state = `${attempt.id}-${states.numberOf(code)}`;
        order++;
        return {
          EventID: `${subject}-${order}`,
          Order: order,
          SubjectID: subject,
          ToolInstances: tools,
          CodeStateID: state,
          ServerTimestamp: iso(time).replace("Z", "+0000"),
          AssignmentID: `period-${attempt.period}`,
          ProblemID: attempt.task,
          Attempt: timesMet.get(attempt.task),
          ExperimentalCondition: attempt.condition,
          ParentEventID: child ? `${subject}-${order - 1}` : null,
          ...row,
        };
      });
      yield { file: MAIN_TABLE, text: csvRows(MAIN_COLUMNS, rows) };
    }
    for (const [number, files] of states.texts(events)) {
      // A project whose files were all deleted is a state too.
      const sections = Object.entries(Object.keys(files).length > 0 ? files : { "": "" });
      const rows = sections.map(([path, code]) => [
        `${attempt.id}-${number}`,
        code,
        ...(withSections ? [path] : []),
      ]);
      yield { file: CODE_STATES, text: csvLines(rows) };
    }
  }
}

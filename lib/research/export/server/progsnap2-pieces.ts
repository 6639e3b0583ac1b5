import { fromJson } from "@/lib/base/db/json";
import type { Score } from "@/lib/base/python/score";
import { describeFaults } from "@/lib/definitions/events/log-faults";
import { csvLines, csvRows } from "../csv";
import { iso } from "../derive/context";
import type { Piece } from "../piece";
import { attemptMoments } from "../progsnap2/attempt-events";
import {
  CODE_STATE_COLUMNS,
  MAIN_COLUMNS,
  type MainRow,
  METADATA,
  SUBJECT_COLUMNS,
} from "../progsnap2/columns";
import { readme } from "../progsnap2/readme";
import { recruitment } from "../tables/study";
import { currentGrade, logOf, marksOf } from "./attempt-rows";
import { deriveSafely } from "./derive-safely";
import type { ParticipantRecord } from "./read-participants";
import { type Contents, header, recruitmentLine } from "./tidy-pieces";

export const MAIN_TABLE = "MainTable.csv";
const METADATA_FILE = "DatasetMetadata.csv";
const CODE_STATES = "CodeStates.csv";
const SUBJECTS = "LinkTables/Subject.csv";

export async function* progSnap2Pieces({
  about,
  participants,
  withRecruitment,
}: Contents): AsyncGenerator<Piece> {
  yield { file: MAIN_TABLE, text: csvLines([MAIN_COLUMNS]) };
  yield { file: CODE_STATES, text: csvLines([CODE_STATE_COLUMNS]) };
  yield { file: SUBJECTS, text: csvLines([SUBJECT_COLUMNS]) };
  if (withRecruitment) yield header("recruitment", recruitment);
  for await (const participant of participants) {
    const tools = `Interject ${about.release};Python 3`;
    yield* deriveSafely(participant, (usable) => [subjectLine(usable), ...subjectPieces(usable, tools)]);
    if (withRecruitment) yield recruitmentLine(participant);
  }
  yield { file: "README.md", text: readme(about) };
  yield { file: METADATA_FILE, text: csvLines(METADATA) };
}

function subjectLine(participant: ParticipantRecord): Piece {
  const { id, arm, status, versionNumber, rehearsal, faults } = participant;
  const { mode, excluded } = marksOf(participant);
  const cells = [id, arm, status, versionNumber, mode, excluded, rehearsal, describeFaults(faults)];
  return { file: SUBJECTS, text: csvLines([cells]) };
}

function* subjectPieces(participant: ParticipantRecord, tools: string): Generator<Piece> {
  const eventId = (order: number): string => `${participant.id}-${order}`;
  const timesMet = new Map<string, number>();
  let order = 0;
  for (const attempt of participant.attempts) {
    if (!attempt.openedAt) continue;
    timesMet.set(attempt.task, (timesMet.get(attempt.task) ?? 0) + 1);
    const grade = currentGrade(attempt);
    const score = fromJson<Score>(grade?.scoreJson);
    const moments = attemptMoments({
      ...logOf(participant, attempt),
      id: attempt.id,
      status: attempt.status,
      openedAt: attempt.openedAt.getTime(),
      graded: score && { score, code: fromJson<string>(grade?.codeJson) ?? "" },
    });
    const states = new Map<string, string>();
    let state = "";
    const rows = moments.map(({ time, row, code, child }): MainRow => {
      if (code !== undefined) {
        state = states.get(code) ?? `${attempt.id}-${states.size + 1}`;
        states.set(code, state);
      }
      order++;
      return {
        EventID: eventId(order),
        Order: order,
        SubjectID: participant.id,
        ToolInstances: tools,
        CodeStateID: state,
        ServerTimestamp: iso(time).replace("Z", "+0000"),
        AssignmentID: `period-${attempt.period}`,
        ProblemID: attempt.task,
        Attempt: timesMet.get(attempt.task),
        ExperimentalCondition: attempt.condition,
        ParentEventID: child ? eventId(order - 1) : null,
        ...row,
      };
    });
    yield { file: MAIN_TABLE, text: csvRows(MAIN_COLUMNS, rows) };
    yield { file: CODE_STATES, text: csvLines([...states].map(([code, id]) => [id, code])) };
  }
}

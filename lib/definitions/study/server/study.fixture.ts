import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { parseDocument } from "yaml";
import type { Participant } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { shopFiles } from "@/lib/definitions/tasks/project.fixture";
import { readTaskFolder } from "@/lib/definitions/tasks/server/read-task-folder";
import type { TaskFiles } from "@/lib/definitions/tasks/task";
import { enrolParticipant } from "@/lib/participant/enrolment/server/enrol-participant";
import { advanceStage } from "@/lib/participant/progress/server/advance-stage";
import { openStream } from "@/lib/participant/progress/server/open-stream";
import { tokenOf } from "@/lib/participant/progress/server/participant-auth";
import { PARTICIPANT_HEADER } from "@/lib/participant/protocol/participant-api";
import { saveVersion } from "@/lib/research/console/versions/server/save-version";
import type { StudyStatus } from "../vocabulary";
import { readStudyFile } from "./read-study-file";

export const ELIGIBLE = { adult: "Yes", knows_python: "Yes", python_level: "Intermediate", ai_use: "Weekly" };

/** A bundled study under a new id, with values set by dotted path: { "recruitment.cap": 2 }. */
export async function studyVariant(base = "need-help", changes: Record<string, unknown> = {}) {
  const { yaml, tasks } = await readStudyFile(`studies/${base}.yaml`);
  const document = parseDocument(yaml);
  for (const [path, value] of Object.entries({ id: `s-${randomUUID().slice(0, 8)}`, ...changes })) {
    document.setIn(path.split("."), document.createNode(value));
  }
  // The changes may name other bundled tasks.
  for (const id of Object.values<string[]>(document.toJS().tasks?.types ?? {}).flat()) {
    if (!tasks[id] && existsSync(`tasks/${id}`)) tasks[id] = await readTaskFolder(`tasks/${id}`);
  }
  return { id: String(document.get("id")), yaml: String(document), tasks };
}

/** One hour on the shop project, with no assistant. */
export async function shopStudy(
  changes: Record<string, unknown> = {},
  tasks: Record<string, TaskFiles> = {},
) {
  const { id, yaml } = await studyVariant("demo", {
    conditions: { only: {} },
    arms: { only: { conditions: ["only"] } },
    periods: [{ minutes: 60 }],
    tasks: { types: { project: ["shop"] }, order: "fixed" },
    survey: [],
    ...changes,
  });
  return { id, yaml, tasks: { shop: shopFiles(), ...tasks } };
}

/** Saves a variant and returns its id. */
export async function seedStudy(
  services: Services,
  { base = "need-help", status = "pilot" as StudyStatus, changes = {} } = {},
) {
  const { yaml, tasks } = await studyVariant(base, changes);
  return (await saveVersion(services, { yaml, tasks, firstStatus: status })).study;
}

/** Someone who has just consented, with stream 1 open. */
export async function consent(services: Services, study: string, parameters = {}) {
  const participant = await enrolParticipant(services, { study, parameters, key: randomUUID() });
  await openStream(services, participant);
  return services.db.participant.findUniqueOrThrow({ where: { id: participant.id } });
}

export function advance(services: Services, participant: Participant, more = {}) {
  const { stage, stream } = participant;
  return advanceStage(services, participant, { stage, stream, answers: {}, ...more });
}

/** Someone at the first instructions. */
export async function join(services: Services, study: string, parameters = {}) {
  const participant = await consent(services, study, parameters);
  return participant.stage === "screening"
    ? advance(services, participant, { answers: ELIGIBLE })
    : participant;
}

/** Someone with their first attempt open. */
export async function joinAndStart(services: Services, study: string) {
  return advance(services, await join(services, study));
}

export function headersOf(participant: Participant) {
  return {
    [PARTICIPANT_HEADER]: participant.id,
    cookie: `interject_study_${participant.studyId}=${tokenOf(participant)}`,
  };
}

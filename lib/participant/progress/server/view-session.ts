import { createHash } from "node:crypto";
import type { Attempt, Participant } from "@/lib/base/db/database";
import { fromJson } from "@/lib/base/db/json";
import type { Services } from "@/lib/base/services/services";
import { withoutRules } from "@/lib/definitions/study/schema/answers";
import { assistantSettings, hasCompletions, runsCode } from "@/lib/definitions/study/schema/condition";
import type { Study } from "@/lib/definitions/study/schema/study";
import { type LoadedVersion, loadVersion, taskOf } from "@/lib/definitions/study/server/load-version";
import { packagesOfTasks, runtimePackages } from "@/lib/definitions/tasks/task";
import { t } from "@/lib/definitions/texts/texts";
import type { LinkParameters } from "@/lib/participant/protocol/requests";
import type { SessionView, StageView } from "@/lib/participant/protocol/session-view";
import { FULL_STAGE, parseStage, questionsAt } from "@/lib/participant/protocol/stages";
import { wayBack } from "@/lib/participant/protocol/way-back";
import { startOf } from "./carried-code";
import { justTimedOut } from "./just-timed-out";
import { conditionOf } from "./open-attempt-of";
import { submissionsOf } from "./open-work";
import { participantNow } from "./participant-now";
import { periodTimeLeft } from "./period-time-left";
import { recruitmentIdOf } from "./recruitment-id";

const RETURN_URL_FOR = {
  completed: "completed",
  screened_out: "screenedOut",
  dropped_out: "incomplete",
  withdrawn: "incomplete",
} as const;

export async function viewSession(services: Services, participant: Participant): Promise<SessionView> {
  const version = await loadVersion(services, participant.studyId, participant.versionNumber);
  const attempts = await services.db.attempt.findMany({ where: { participantId: participant.id } });
  const stage =
    participant.status === "active"
      ? await activeStage(services, version, participant, attempts)
      : await endedStage(services, version.study, participant, participant.status);
  const tasks =
    attempts.length > 0 ? attempts.map(({ task }) => taskOf(version, task)) : Object.values(version.tasks);
  return {
    participant: participant.id,
    studyId: participant.studyId,
    title: version.study.title,
    mode: participant.mode,
    rehearsal: participant.rehearsal,
    packages: packagesOfTasks(tasks),
    completions: hasCompletions(version.study),
    revision: participant.revision,
    serverTime: participantNow(services, participant),
    stage,
    timeRanOut:
      ["active", "completed"].includes(participant.status) &&
      justTimedOut(version.study, participant, attempts) !== null,
  };
}

async function activeStage(
  { db, grader }: Services,
  version: LoadedVersion,
  participant: Participant,
  attempts: Attempt[],
): Promise<StageView> {
  const { study } = version;
  const id = participant.stage;
  const { kind, period } = parseStage(id);
  const questions = questionsAt(study, id);
  if (questions) {
    const title =
      kind === "screening"
        ? t("survey.screening")
        : period === null
          ? t("survey.final")
          : t("survey.afterPeriod");
    return { id, kind: "survey", title, questions: questions.map(withoutRules) };
  }
  if (period === null) return { id, kind: "finish" };

  const inPeriod = attempts.filter((attempt) => attempt.period === period);
  const condition = conditionOf(version, inPeriod[0]?.condition ?? "");
  const facts = {
    id,
    period,
    periods: Math.max(...attempts.map((attempt) => attempt.period)),
    instructions: study.instructions,
    conditionInstructions: condition.instructions,
  };
  const attempt = inPeriod.find((candidate) => candidate.id === participant.attemptId);
  if (!attempt) {
    const left = await periodTimeLeft(db, study, { participantId: participant.id, period });
    const resumed = inPeriod.some(({ status }) => status === "abandoned");
    const drafts = runsCode(condition.assistant);
    return { ...facts, kind: "instructions", minutes: left / 60_000, resumed, drafts };
  }

  const task = taskOf(version, attempt.task);
  const submissions = (await submissionsOf(db, version, attempt)) ?? undefined;
  if (submissions) grader.prepare(task);
  const openedAt = Number(attempt.openedAt);
  const skipAt = openedAt + study.tasks.skipAfterMinutes * 60_000;
  return {
    ...facts,
    kind: "period",
    deadline: Number(participant.deadline),
    runSeconds: study.tasks.runSeconds,
    editor: study.editor,
    assistant: condition.assistant ? assistantSettings(condition.assistant) : null,
    attempt: {
      id: attempt.id,
      position: attempt.position,
      count: inPeriod.length,
      title: task.title,
      statement: task.statement,
      starter: startOf(version, attempt),
      packages: runtimePackages(task),
      openedAt,
      skipAt,
      project: task.project && { entry: task.project.entry },
      submissions,
    },
  };
}

async function endedStage(
  { db }: Services,
  study: Study,
  participant: Participant,
  status: Exclude<Participant["status"], "active">,
): Promise<StageView> {
  const recruited = await db.participant.findUniqueOrThrow({
    where: { id: participant.id },
    select: { recruitment: true, invitation: { select: { label: true } } },
  });
  const kept = fromJson<LinkParameters>(recruited.recruitment?.parametersJson) ?? {};
  const identity = { id: recruitmentIdOf(recruited), kept };
  const completionCode = status === "completed" ? completionCodeOf(study, participant) : null;
  return {
    id: "ended",
    kind: "ended",
    outcome: participant.stage === FULL_STAGE ? "full" : status,
    debrief: status === "completed" ? study.debrief : "",
    completionCode,
    returnUrl: wayBack(study.recruitment, RETURN_URL_FOR[status], identity, completionCode),
  };
}

/** A personal code tells the recruiting service nothing about the pseudonym. */
export function completionCodeOf(study: Study, { secret }: Pick<Participant, "secret">): string {
  const personal = createHash("sha256").update(`completed/${secret}`).digest("hex").slice(0, 8).toUpperCase();
  return study.recruitment.completionCode ?? `C${personal}`;
}

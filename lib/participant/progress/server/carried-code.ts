import type { Attempt } from "@/lib/base/db/database";
import { fromJson } from "@/lib/base/db/json";
import { carryOver } from "@/lib/definitions/files/carry-over";
import { type Code, FILE_EVENTS, filesOf } from "@/lib/definitions/files/files";
import { rebuildCode } from "@/lib/definitions/files/rebuild-code";
import { type LoadedVersion, taskOf } from "@/lib/definitions/study/server/load-version";
import { readEvents } from "@/lib/participant/log/server/read-events";
import type { Change } from "./change-participant";

/** The code that an attempt began with. */
export function startOf(version: LoadedVersion, attempt: Pick<Attempt, "task" | "startJson">): Code {
  return fromJson<Code>(attempt.startJson) ?? taskOf(version, attempt.task).starter;
}

/** The start of a task that continues an earlier one. Null if it does not, or if the earlier one was never reached. */
export async function carriedCode({ tx, version, participant }: Change, task: string): Promise<Code | null> {
  const { startFrom } = version.study.tasks;
  if (!Object.hasOwn(startFrom, task)) return null;
  const earlier = await tx.attempt.findFirst({
    where: { participantId: participant.id, task: startFrom[task], closedAt: { not: null } },
    orderBy: { closedAt: "desc" },
  });
  if (!earlier) return null;
  const where = { participantId: participant.id, attemptId: earlier.id, type: { in: [...FILE_EVENTS] } };
  const start = startOf(version, earlier);
  const final = fromJson<Code>(earlier.codeJson) ?? rebuildCode(await readEvents(tx, where)).code ?? start;
  // With that task's own starter, so that what they deleted before it stays deleted too.
  const began = { ...filesOf(taskOf(version, earlier.task).starter), ...filesOf(start) };
  const { starter, project } = taskOf(version, task);
  return carryOver({ began, final }, { starter, readOnly: Object.keys(project?.readOnly ?? {}) });
}

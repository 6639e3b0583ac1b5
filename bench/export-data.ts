import { randomUUID } from "node:crypto";
import type { Database, Participant } from "@/lib/base/db/database";
import { toJson } from "@/lib/base/db/json";
import type { TestServices } from "@/lib/base/services/services.fixture";
import { filesOf, textOf } from "@/lib/definitions/files/files";
import { type LoadedVersion, loadVersion, taskOf } from "@/lib/definitions/study/server/load-version";
import { advance, join } from "@/lib/definitions/study/server/study.fixture";
import { gradeNext } from "@/lib/participant/grading/server/grade-next";
import { ingestEvents } from "@/lib/participant/ingest/server/ingest-events";
import { handInAttempt } from "@/lib/participant/progress/server/hand-in-attempt";
import { card, ScriptedPage } from "@/lib/research/authorship/page.fixture";

export const KEYSTROKES = 4000;
const ATTEMPTS = 4;
/** About what is typed between two deliveries. */
const KEYS_A_PACK = 10;

function call(
  services: TestServices,
  { id }: Participant,
  page: ScriptedPage,
  purpose: string,
  reply: string,
) {
  return services.db.modelCall.create({
    data: {
      id: `${id}-${randomUUID().slice(0, 8)}`,
      participantId: id,
      attemptId: page.attempt ?? "",
      purpose,
      reference: "",
      model: "none",
      rehearsal: true,
      messagesJson: toJson([{ role: "user", content: page.code }]),
      replyJson: toJson(reply),
      outcome: "ok",
      latencyMs: 1000,
      startedAt: new Date(page.time),
    },
  });
}

/** Types in the middle of the starter, with 10 runs, 3 messages and, if the condition has them, 20 batches. */
async function work(
  services: TestServices,
  participant: Participant,
  version: LoadedVersion,
  page: ScriptedPage,
) {
  const attempt = await services.db.attempt.findUniqueOrThrow({ where: { id: participant.attemptId ?? "" } });
  const task = taskOf(version, attempt.task);
  const [starter, statement] = [textOf(filesOf(task.starter)), task.statement];
  const proactive = version.study.conditions[attempt.condition]?.assistant?.suggestions;
  const words = statement.replace(/[^a-z ]/gi, "").repeat(3);
  let offset = starter.indexOf("\n\n", starter.length / 2) + 1;
  page.open(starter, attempt.id);
  for (let pack = 0; pack < KEYSTROKES / ATTEMPTS / KEYS_A_PACK; pack++) {
    const id = `${attempt.position}-${pack}`;
    const passage = words.slice(pack * KEYS_A_PACK, pack * KEYS_A_PACK + 200);
    page.type(`#${passage.slice(0, KEYS_A_PACK - 2)}\n`, offset).wait(2000);
    offset += KEYS_A_PACK;
    if (pack % 3 === 0) page.log({ type: "cursor_moved", offset, length: 0 });
    if (pack % 10 === 0) page.run(id, passage);
    if (pack % 34 === 0) await call(services, participant, page.chat(id, "Why?", passage), "chat", passage);
    if (pack % 5 > 0 || !proactive) continue;
    page.show(id, ...[1, 2, 3].map((place) => card(`${id}-${place}`, { explanation: passage })));
    page.log({ type: "suggestion_expanded", suggestion: `${id}-1` });
    await call(services, participant, page, "suggest", passage.repeat(3));
  }
  services.advance(page.time - services.now());
  await ingestEvents(services, participant, page.takeBatch());
  return handInAttempt(services, participant, {
    attempt: attempt.id,
    stream: 1,
    action: "submit",
    code: page.code,
  });
}

/** One graded participant of need-help.yaml, marked as a bot. */
export async function addScriptedBot(services: TestServices, study: string, rating: number): Promise<void> {
  const version = await loadVersion(services, study);
  const page = new ScriptedPage(services.now());
  let participant: Participant = await join(services, study);
  while (participant.stage !== "survey") {
    participant = await (participant.attemptId
      ? work(services, participant, version, page)
      : advance(services, participant));
  }
  const answers = Object.fromEntries(
    version.study.survey.map(({ id, type }) => [id, type === "scale" ? 5 : "An answer."]),
  );
  participant = await advance(services, participant, { answers: { ...answers, useful_proactive: rating } });
  await advance(services, participant, { eventCount: 0 });
  await services.db.participant.update({ where: { id: participant.id }, data: { mode: "bot" } });
  while (await gradeNext(services));
}

/** Each table, its column that starts with the pseudonym, and the others that must be made unique. */
const COPIED: [table: string, owner: string, ...renamed: string[]][] = [
  ["Participant", "id", "enrolKey"],
  ["Attempt", "participantId", "id"],
  ["Grade", "attemptId"],
  ["Answer", "participantId"],
  ["ModelCall", "participantId", "id", "attemptId"],
  ["Event", "participantId", "attemptId"],
];

/** Copies the study's participants under new pseudonyms, until there are `times` as many. */
export async function multiply(db: Database, study: string, times: number): Promise<void> {
  const originals = (await db.participant.findMany({ where: { studyId: study } })).map(({ id }) => id);
  for (const [table, ...renamed] of COPIED) {
    const columns = await db.$queryRaw<{ name: string }[]>`
      SELECT column_name::text AS name FROM information_schema.columns
      WHERE table_name = ${table} AND coalesce(column_default, '') NOT LIKE 'nextval%'`;
    const values = columns.map(({ name }) =>
      renamed.includes(name) ? `'c${originals.length}x' || copy || "${name}"` : `"${name}"`,
    );
    await db.$executeRawUnsafe(
      `INSERT INTO "${table}" (${columns.map(({ name }) => `"${name}"`)})
       SELECT ${values} FROM generate_series(2, ${times}) AS copy, "${table}"
       WHERE split_part("${renamed[0]}", '-', 1) = ANY($1) ORDER BY copy, "${renamed[0]}"`,
      originals,
    );
  }
  await db.$executeRaw`ANALYZE`;
}

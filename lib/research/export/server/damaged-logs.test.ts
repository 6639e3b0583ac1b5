import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import { testServices } from "@/lib/base/services/services.fixture";
import { clientEventSchema } from "@/lib/definitions/events/event";
import { TOO_DEEP } from "@/lib/definitions/events/nesting";
import { headersOf, seedStudy } from "@/lib/definitions/study/server/study.fixture";
import { ingestEvents } from "@/lib/participant/ingest/server/ingest-events";
import { reportPage } from "@/lib/research/analysis/html/report-html";
import { buildReport } from "@/lib/research/analysis/measures/report";
import { readExport } from "@/lib/research/analysis/server/read-export";
import { card } from "@/lib/research/authorship/page.fixture";
import { serverOf } from "@/lib/research/backup/server/backup.fixture";
import { downloadBackup, uploadBackup } from "@/lib/research/backup/server/transfer";
import { evaluateTraces } from "@/lib/research/policy-eval/server/evaluate-traces";
import { buildReplay } from "@/lib/research/replay/replay";
import { departures } from "../progsnap2/standard.fixture";
import { deriveSafely } from "./derive-safely";
import { download, researcherOf, startWork } from "./export.fixture";
import { readLog } from "./read-log";
import { readParticipants } from "./read-participants";
import { saveExport } from "./save-export";

const services = await testServices();
const folder = await mkdtemp(join(tmpdir(), "interject-test-"));
afterAll(() => Promise.all([services.close(), rm(folder, { recursive: true })]));

const researcher = researcherOf(services);
const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

/** A study with a sound participant and another, who have both begun the same work. */
async function pair() {
  const study = await seedStudy(services, { base: "demo" });
  const people = [await startWork(services, study), await startWork(services, study)];
  for (const { page, deliver } of people) {
    page.type("\na = 1").show("b1", card("s1")).log({ type: "suggestion_expanded", suggestion: "s1" });
    page.run("r1", "");
    await deliver();
  }
  return { study, sound: people[0], other: people[1] };
}

/** As an earlier release stored it. */
function store({ participant, attempt }, type: string, dataJson: string, seq = 0, time = services.now()) {
  const times = { time: new Date(time), receivedAt: new Date(services.now()) };
  return services.db.event.create({
    data: { participantId: participant.id, stream: 2, seq, type, attemptId: attempt, dataJson, ...times },
  });
}

async function saved(study: string, format: string) {
  const path = join(folder, `${study}-${format}.zip`);
  const response = await researcher.send(`/api/admin/studies/${study}/export?modes=pilot&format=${format}`);
  return { path, listed: await saveExport(response.body, path) };
}

/** Runs everything that reads a study's events. */
async function readEverything({ study, other }) {
  const [tidy, progSnap] = [await saved(study, "tidy"), await saved(study, "progsnap2")];
  const dataset = await readExport(tidy.path);
  expect(dataset.problems).toEqual([]);
  const report = buildReport(dataset);
  expect(reportPage(report)).not.toMatch(/NaN|Infinity/);
  const recording = await researcher.json(`/api/admin/attempts/${other.attempt}`);
  const replay = buildReplay(recording);
  const evaluated = async ({ path }) =>
    (await evaluateTraces(path, { latencyMs: 1000, tune: false })).notes.join();
  return {
    recording,
    replay,
    listed: [tidy.listed, progSnap.listed],
    texts: [
      report.warnings.join(),
      (await researcher.json(`/api/admin/studies/${study}/report?mode=pilot`)).warnings.join(),
      await evaluated(tidy),
      await evaluated(progSnap),
    ],
  };
}

describe.each([
  {
    fault: "a keystroke 9e15 ms after the last",
    problem: "1 event with an impossible time, replaced by the time of arrival",
    async spoil({ page, participant }) {
      const batch = page.type("23").takeBatch();
      batch.events[0].steps[1][0] = 9e15;
      await ingestEvents(services, participant, batch);
    },
  },
  {
    fault: "events from 1970 and 9999",
    problem: "2 events with an impossible time, replaced by the time of arrival",
    async spoil(person) {
      await store(person, "suggest_pressed", "{}", 0, 0);
      await store(person, "suggest_pressed", "{}", 1, Date.UTC(9999, 0));
    },
  },
  {
    fault: "a stored event nested 100,000 deep",
    problem: "1 event nested too deeply, cut short",
    spoil: (person) => store(person, "chat_typed", `{"stray":${nested(100_000)}}`),
  },
  {
    fault: "a new event nested 100,000 deep",
    problem: "1 event not readable, left out of the tables",
    async spoil({ participant, page }) {
      const batch = JSON.stringify(page.log({ type: "chat_typed", stray: "here" }).takeBatch());
      const headers = { ...headersOf(participant), "content-type": "application/json" };
      const body = batch.replace('"here"', nested(100_000));
      expect((await routeFetch("/api/events", { method: "POST", headers, body })).status).toBe(200);
      const where = { participantId: participant.id, type: "unrecognised" };
      expect((await services.db.event.findFirstOrThrow({ where })).dataJson).toContain(TOO_DEEP);
    },
  },
])("with $fault", ({ spoil, problem }) => {
  test("every reader finishes, keeps both participants' work, and names the damaged one", async () => {
    const people = await pair();
    const { study, sound, other } = people;
    await spoil(other);
    for (const { submit } of [sound, other]) await submit();

    const { recording, replay, listed, texts } = await readEverything(people);
    for (const list of listed) expect(list.map(({ logProblems }) => logProblems)).toEqual([null, problem]);
    for (const text of texts)
      expect(text).toContain(`The log of participant ${other.participant.id} is damaged`);
    expect(recording.logProblems).toBe(problem);
    expect(replay.frameAt(replay.duration).code).toBe(other.page.code);
    expect(replay.duration).toBeLessThan(60_000);

    const submitted = (await download(services, study))
      .table("attempts")
      .filter((row) => row.status === "submitted");
    expect(submitted).toMatchObject([
      { runs: "1", expands: "1", chars_typed: "6", log_intact: "true" },
      { runs: "1", expands: "1", chars_unknown: "0", log_intact: "true" },
    ]);
    const main = (await download(services, study, "modes=pilot&format=progsnap2")).table("MainTable");
    expect(main.flatMap(departures)).toEqual([]);
  });
});

describe("any events that fit their schemas", () => {
  const TEXTS = [
    "",
    " ",
    "b1",
    "s1",
    "r1",
    "NA",
    "__proto__",
    "constructor",
    "=1",
    "\0",
    "\ud83d",
    "\u2028",
    '"\r',
  ];
  const WHOLE = [0, 1, 7, 2 ** 31, Number.MAX_SAFE_INTEGER];

  function anyOf(schema): fc.Arbitrary<unknown> {
    if ("const" in schema || schema.enum) return fc.constantFrom(...(schema.enum ?? [schema.const]));
    if (schema.anyOf) return fc.oneof(...schema.anyOf.map(anyOf));
    if (Array.isArray(schema.type)) return fc.oneof(...schema.type.map((type) => anyOf({ ...schema, type })));
    if (schema.type === "object") {
      const fields = Object.entries(schema.properties ?? {}).map(([name, field]) => [name, anyOf(field)]);
      return fc.record(Object.fromEntries(fields));
    }
    if (schema.type === "array") {
      const lengths = { minLength: schema.minItems && !schema.prefixItems ? 1 : 0, maxLength: 2 };
      const rest = schema.items ? fc.array(anyOf(schema.items), lengths) : fc.constant([]);
      return fc.tuple(fc.tuple(...(schema.prefixItems ?? []).map(anyOf)), rest).map((parts) => parts.flat());
    }
    const integers = [...WHOLE, -1].filter(
      (n) => !(n < schema.minimum || n <= schema.exclusiveMinimum || n > schema.maximum),
    );
    const values = {
      string: TEXTS,
      boolean: [true, false],
      integer: integers,
      number: [...integers, 1e308, -1e308],
    };
    return fc.constantFrom(...(values[schema.type] ?? [null]));
  }

  test.each([1, 2, 3])("break no reader (seed %i)", async (seed) => {
    const people = await pair();
    const { participant, attempt } = people.other;
    const event = fc.record({
      // JSON Schema does not say which paths are valid.
      body: fc.oneof(
        ...clientEventSchema.options.map((option) =>
          anyOf(z.toJSONSchema(option)).filter((body) => option.safeParse(body).success),
        ),
      ),
      stray: fc.constantFrom({}, { batch: "b1", suggestions: null }, { steps: 1, error: 1, participant: 1 }),
      early: fc.constantFrom(0, 0, 0, 60_000, services.now()),
    });
    const events = fc.sample(event, { seed, numRuns: 500 }).map(({ body, stray, early }, seq) => ({
      ...stray,
      ...body,
      seq,
      attempt,
      time: services.now() - early,
    }));
    await ingestEvents(services, participant, { stream: 2, events, waiting: 0 });
    const { replay, listed } = await readEverything(people);
    for (const { at } of replay.changes) expect(replay.frameAt(at).code).toBeTypeOf("string");
    for (const [sound, other] of listed) {
      expect(sound.logProblems).toBeNull();
      expect(other.logProblems).toContain("impossible time");
      expect(other.logProblems).not.toContain("left out");
    }
  });
});

test("a log that cannot be processed at all leaves the server's events, and says so", async () => {
  const { study } = await pair();
  const { value: participant } = await readParticipants(services, {
    studyId: study,
    modes: ["pilot"],
  }).next();
  const { events, faults } = deriveSafely(participant, (usable) => {
    if (usable.events.some(({ type }) => type === "edits")) throw new RangeError("Invalid string length");
    return usable;
  });
  expect(events).toEqual(participant.events.filter(({ stream }) => stream === 0));
  expect(faults).toEqual([{ kind: "unusable", attempt: null, events: 7 }]);
});

test("a log past the size limit is read up to it, and a backup keeps all of it", async () => {
  const { other } = await pair();
  const where = { participantId: other.participant.id };
  const before = await services.db.event.count({ where });
  for (const seq of [0, 1, 2])
    await store(other, "snapshot", JSON.stringify({ code: "x".repeat(150_000) }), seq);
  const { stored, faults } = await readLog(services.db, other.participant.id, 200_000);
  expect([stored.length, faults]).toEqual([before + 1, [{ kind: "overflow", attempt: null, events: 2 }]]);

  // The database also holds every damaged log of the tests above.
  const all = () =>
    services.db.event.findMany({ orderBy: [{ participantId: "asc" }, { stream: "asc" }, { seq: "asc" }] });
  const original = await all();
  const file = join(folder, "backup.jsonl.gz");
  await downloadBackup(serverOf(services), file);
  await uploadBackup(serverOf(services), file, true);
  expect(await all()).toEqual(original);
});

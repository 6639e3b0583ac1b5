import { afterAll, beforeAll, expect, test } from "vitest";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import { testServices } from "@/lib/base/services/services.fixture";
import { seedStudy } from "@/lib/definitions/study/server/study.fixture";
import { simulate } from "@/lib/research/simulate/simulate";
import { departures } from "../progsnap2/standard.fixture";
import { download } from "./export.fixture";

const BOTS = 150;

const services = await testServices();
afterAll(() => services.close());
const { db } = services;
const study = await seedStudy(services, { changes: { "periods.0.minutes": 1, "periods.1.minutes": 1 } });
beforeAll(() => simulate(routeFetch, { study, participants: BOTS, token: services.adminToken }), 480_000);

const eventsOf = (...types) => db.event.count({ where: { type: { in: types } } });

test("each table has as many rows as the database", async () => {
  const { table, events, files } = await download(services, study, "modes=bot");
  const [{ cards }] = await db.$queryRaw`
    SELECT sum(json_array_length("dataJson"::json -> 'suggestions'))::int AS cards
    FROM "Event" WHERE type IN ('batch_shown', 'batch_withheld')`;
  const stored = {
    participants: BOTS,
    attempts: await db.attempt.count(),
    answers: await db.answer.count(),
    grades: await db.grade.count(),
    model_calls: await db.modelCall.count(),
    batches: await eventsOf("batch_requested"),
    suggestions: cards,
    messages: await eventsOf("chat_sent", "chat_replied"),
    runs: await eventsOf("run_started"),
  };
  expect(Object.values(stored)).not.toContain(0);
  expect(Object.fromEntries(Object.keys(stored).map((name) => [name, table(name).length]))).toEqual(stored);
  expect(events()).toHaveLength(await db.event.count());
  const code = Object.keys(files).filter((name) => name.startsWith("code/"));
  expect(code).toHaveLength(await db.attempt.count({ where: { openedAt: { not: null } } }));
  expect(table("attempts").filter(({ log_intact }) => log_intact === "false")).toEqual([]);
});

test("ProgSnap2 has every bot and run, and keeps to the standard", async () => {
  const { table } = await download(services, study, "modes=bot&format=progsnap2");
  const main = table("MainTable");
  expect(table("LinkTables/Subject")).toHaveLength(BOTS);
  expect(main.filter(({ EventType }) => EventType === "Run.Program")).toHaveLength(
    await eventsOf("run_finished"),
  );
  expect(main.flatMap(departures)).toEqual([]);
});

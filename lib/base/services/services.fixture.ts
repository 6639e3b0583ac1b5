import pino from "pino";
import { testDatabase } from "@/lib/base/db/database.fixture";
import { createGrader } from "@/lib/base/python/server/grader";
import { seededRandom } from "@/lib/base/shared/random";
import { performJob } from "@/lib/research/heavy-work/server/heavy-jobs";
import { getServices, provideServices, type Services } from "./services";

export type TestServices = Services & { advance(ms: number): void; close(): Promise<void> };

/** A real, empty database, a fake clock and seeded pseudonyms. Routes called afterwards use these. Close them in afterAll. */
export async function testServices({
  embedded,
  ...overrides
}: Partial<Omit<Services, "embedded">> & { embedded?: boolean } = {}) {
  const database = await testDatabase({ embedded });
  const grader = overrides.grader ?? createGrader({ concurrency: 1 });
  let time = Date.UTC(2030, 0, 7, 9);
  const random = seededRandom("pseudonyms");
  const services: TestServices = {
    db: database.db,
    embedded: database.embedded,
    checkDatabase: database.check,
    // In this thread, where the fake clock is.
    heavyThreads: { run: (...job) => performJob(getServices(), ...job), underWay: () => [] },
    build: "tests",
    grader,
    log: pino({ level: "error" }),
    adminToken: "token-for-tests",
    env: {},
    now: () => time,
    randomBytes: (size) => Uint8Array.from({ length: size }, () => random() * 256),
    wakeJobs: () => {},
    advance: (ms) => {
      time += ms;
    },
    close: async () => {
      await grader.close();
      await database.close();
    },
    ...overrides,
  };
  provideServices(services);
  return services;
}

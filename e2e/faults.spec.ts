import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { POSTGRES_URL } from "@/lib/base/db/database.fixture";
import type { Fetch } from "@/lib/base/shared/api-client";
import { isAppError } from "@/lib/base/shared/errors";
import { type Random, seededRandom } from "@/lib/base/shared/random";
import { rebuildCode } from "@/lib/definitions/files/rebuild-code";
import { ProjectTypist } from "@/lib/definitions/files/typist.fixture";
import { shopStudy } from "@/lib/definitions/study/server/study.fixture";
import type { OutboxEntry } from "@/lib/participant/log/outbox";
import { MemoryStore, openPage } from "@/lib/participant/log/page.fixture";
import { type App, startApp } from "./support/app";
import { exportPilot } from "./support/data";
import { joinHeadless } from "./support/headless";

const KILLS = process.env.FAULT_RUN === "full" ? 10 : 2;
const SEED = process.env.FAULT_SEED ?? "1";
const PARTICIPANTS = 20;

/** Drops, repeats and delays requests, and so reorders them. */
class PoorNetwork {
  readonly faults = { requestsDropped: 0, repliesDropped: 0, duplicated: 0, delayed: 0 };
  readonly copies: Promise<unknown>[] = [];
  onDelivery = () => {};

  constructor(private readonly app: App) {}

  transport(random: Random): Fetch {
    return async (url, init) => {
      const [fate, lag] = [random(), random() * 1000];
      if (fate < 0.1) this.drop("requestsDropped");
      if (fate > 0.8) {
        this.faults.duplicated++;
        this.copies.push(
          delay(lag)
            .then(async () => (await this.app.transport(url, init)).text())
            .catch(() => {}),
        );
      } else if (fate > 0.7) {
        this.faults.delayed++;
        await delay(lag);
      }
      const response = await this.app.transport(url, init);
      const text = await response.text();
      if (fate < 0.2) this.drop("repliesDropped");
      if (response.ok && url === "/api/events") this.onDelivery();
      return new Response(text, response);
    };
  }

  /** Resolves at the very moment that a page learns of a commit, which is when a kill can do most harm. */
  afterDeliveries(count: number) {
    let left = count;
    return new Promise<void>((resolve) => {
      this.onDelivery = () => --left === 0 && resolve();
    });
  }

  private drop(fault: "requestsDropped" | "repliesDropped"): never {
    this.faults[fault]++;
    throw new Error(fault);
  }
}

/** Remembers what the outbox let go of, which it never sends again. */
class WatchedStore extends MemoryStore {
  readonly confirmed: OutboxEntry[] = [];

  override remove(entries: OutboxEntry[]) {
    this.confirmed.push(...entries);
    super.remove(entries);
  }
}

/** The time between deliveries, which keeps a page under its rate limit. */
const nextRound = () => delay(250);

function unlessUnreachable(error: unknown) {
  if (!isAppError(error, "unavailable")) throw error;
}

async function persistently<Result>(work: () => Promise<Result>): Promise<Result> {
  return work().catch(async (error) => {
    unlessUnreachable(error);
    await nextRound();
    return persistently(work);
  });
}

/** Joins over a good network, and returns how to type over the poor one. */
async function join(app: App, study: string, network: PoorNetwork, index: number) {
  let transport: Fetch = app.transport;
  const store = new WatchedStore();
  let page = await joinHeadless((url, init) => transport(url, init), study, { store });
  transport = network.transport(seededRandom(SEED, "network", index));
  const random = seededRandom(SEED, "typing", index);
  const typist = new ProjectTypist(page.all(), random);

  return async (goOn: () => boolean) => {
    let keystrokes = 0;
    while (goOn()) {
      for (let burst = random() * 6; burst > 0; burst--, keystrokes++) page.follow(typist.next());
      if (random() < 0.03) page = await persistently(() => openPage(page.api, { store }));
      else await page.flush().catch(unlessUnreachable);
      await nextRound();
    }
    await persistently(page.flush);
    return { id: page.view.participant, code: typist.code, store, keystrokes };
  };
}

for (const database of ["embedded", "postgres"]) {
  test(`${PARTICIPANTS} type through a poor network and ${KILLS} kills, and the ${database} database loses nothing`, async () => {
    test.skip(database === "postgres" && !POSTGRES_URL, "Set TEST_DATABASE_URL to run it.");
    test.setTimeout(120_000 + KILLS * 60_000);
    const app = await startApp({ embedded: database === "embedded" });
    let typing = true;
    try {
      // Half work on one file, and half on a project.
      const studies = [
        await app.addStudy("demo", { "periods.0.minutes": 600 }),
        await app.addPilot(await shopStudy()),
      ];
      const network = new PoorNetwork(app);
      const people = await Promise.all(
        Array.from({ length: PARTICIPANTS }, (_, index) => join(app, studies[index % 2], network, index)),
      );
      async function killAndRestart() {
        const random = seededRandom(SEED, "kills");
        for (let kill = 0; kill < KILLS; kill++) {
          await network.afterDeliveries(30 + Math.floor(random() * 60));
          await app.kill("SIGKILL");
          await app.restart();
        }
        typing = false;
      }
      const [typed] = await Promise.all([
        Promise.all(people.map((type) => type(() => typing))),
        killAndRestart(),
      ]);
      await Promise.all(network.copies);

      const exports = await Promise.all(studies.map((study) => exportPilot(app, study)));
      const events = exports.flatMap((data) => data.events);
      for (const { id, code, store } of typed) {
        const stored = events.filter(({ participant, stream }) => participant === id && stream > 0);
        expect(store.read()).toEqual([]);
        expect(stored).toMatchObject(store.confirmed.map(({ stream, event }) => ({ ...event, stream })));
        expect(rebuildCode(stored)).toEqual({ code, intact: true });
      }
      expect(Math.min(...Object.values(network.faults))).toBeGreaterThan(0);
      expect(app.output()).not.toContain('"level":50');
      const keystrokes = typed.reduce((sum, person) => sum + person.keystrokes, 0);
      const confirmed = typed.reduce((sum, { store }) => sum + store.confirmed.length, 0);
      console.log(
        JSON.stringify({ database, seed: SEED, kills: KILLS, keystrokes, confirmed, ...network.faults }),
      );
    } finally {
      typing = false;
      await app.stop();
    }
  });
}

import { expect, test } from "@playwright/test";
import { emptyPostgres, POSTGRES_URL } from "@/lib/base/db/database.fixture";
import type { Fetch } from "@/lib/base/shared/api-client";
import { assistantApi } from "@/lib/participant/assistant/assistant-api";
import type { Page } from "@/lib/participant/log/page.fixture";
import { type App, startApp } from "./support/app";
import { exportGraded } from "./support/data";
import { joinHeadless } from "./support/headless";
import { startModelServer } from "./support/model-server";

const SOLVES_HALF =
  "def averages(book):\n    return {n: sum(m) / len(m) if m else None for n, m in book.items()}\n";
const ARMS = Object.fromEntries(["a", "b", "c"].map((arm) => [arm, { conditions: ["suggest-preview"] }]));

test.skip(!POSTGRES_URL, "Set TEST_DATABASE_URL to run it.");

test("two instances with no sticky routing keep assignment, caps and grading right", async () => {
  const [postgres, model] = await Promise.all([emptyPostgres(), startModelServer()]);
  const env = { DATABASE_URL: postgres.url, OPENAI_BASE_URL: model.url };
  const apps: App[] = [];
  try {
    await Promise.all([0, 1].map(async () => apps.push(await startApp({ env }))));
    const [first, second] = apps;
    /** Each of a participant's requests goes to the instance that did not serve the last. */
    const alternating = (start: number): Fetch => {
      let turn = start;
      return (url, init) => apps[turn++ % 2].transport(url, init);
    };
    const crowd = (size: number, study: string) =>
      Array.from({ length: size }, (_, index) => joinHeadless(alternating(index), study));

    await test.step("starting together loads each bundled study once", async () => {
      const { studies } = await second.admin.json<{ studies: { id: string; version: number }[] }>(
        "/api/admin/studies",
      );
      expect(studies.filter(({ id }) => id === "need-help")).toMatchObject([{ version: 1 }]);
    });

    const study = await first.addStudy("demo", { arms: ARMS, "limits.callsPerStudy": 7 });
    const pages = await Promise.all(crowd(18, study));

    await test.step("the study's cap on model calls holds", async () => {
      const ask = ({ api, attempt }: Page) =>
        assistantApi(api).chat(
          { attempt, reference: "r", chat: [{ id: "m", role: "user", text: "Why?" }] },
          () => {},
        );
      const outcomes = await Promise.all(pages.map(ask));
      expect(outcomes.filter((outcome) => outcome === "ok")).toHaveLength(7);
      expect(model.requests).toHaveLength(7);
    });

    await test.step("arms are balanced, and each attempt is closed and graded once", async () => {
      const handIn = async (page: Page, index: number) => {
        page.replace(SOLVES_HALF);
        await page.flush();
        if (index % 2 === 0) return Promise.all([page.handIn(), page.handIn()]);
        const clock = `/api/admin/participants/${page.view.participant}/clock`;
        return Promise.all(apps.map(({ admin }) => admin.send(clock, { body: { advanceMs: 300_000 } })));
      };
      await Promise.all(pages.map(handIn));
      const { events, table } = await exportGraded(second, study);
      expect(
        (await table("participants"))
          .map(({ arm }) => arm)
          .sort()
          .join(""),
      ).toBe("aaaaaabbbbbbcccccc");
      const scores = (await table("attempts")).filter(({ task }) => task === "grade-book");
      expect(scores.map((row) => row.tests_passed)).toEqual(Array(18).fill("2"));
      for (const wanted of ["attempt_closed", "graded"]) {
        const attempts = events.filter(({ type }) => type === wanted).map(({ attempt }) => attempt);
        expect(attempts.sort()).toEqual(scores.map((row) => row.attempt_id).sort());
      }
    });

    await test.step("the cap on participants holds", async () => {
      const capped = await first.addStudy("demo", { "recruitment.cap": 5 });
      await second.admin.send(`/api/admin/studies/${capped}/status`, {
        method: "PUT",
        body: { status: "live", acceptWarnings: true },
      });
      const joins = await Promise.allSettled(crowd(12, capped));
      const refusals = joins.flatMap((join) => (join.status === "rejected" ? String(join.reason) : []));
      expect(refusals).toEqual(Array(7).fill(expect.stringContaining("All places in this study are taken")));
    });

    for (const app of apps) expect(app.output()).not.toContain('"level":50');
  } finally {
    await Promise.all([...apps.map((app) => app.stop()), model.close()]);
    await postgres.drop();
  }
});

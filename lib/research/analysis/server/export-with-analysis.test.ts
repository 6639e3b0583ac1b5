import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { testServices } from "@/lib/base/services/services.fixture";
import { seedStudy, studyVariant } from "@/lib/definitions/study/server/study.fixture";
import { saveVersion } from "@/lib/research/console/versions/server/save-version";
import { download, startWork } from "@/lib/research/export/server/export.fixture";
import { buildReport } from "../measures/report";
import { readExport } from "./read-export";
import { reportStudy } from "./report-study";

const services = await testServices();
const folder = mkdtempSync(path.join(tmpdir(), "export-"));
afterAll(async () => {
  rmSync(folder, { recursive: true });
  await services.close();
});

const declaring = (outcome: string) => ({
  conditions: { baseline: {}, other: {} },
  arms: { a: { conditions: ["baseline"] }, b: { conditions: ["other"] } },
  "analysis.primary": [outcome],
});

test("an export has the scripts with their data, and shows that the outcomes changed after going live", async () => {
  const id = await seedStudy(services, { status: "live", changes: declaring("seconds") });
  for (let person = 0; person < 6; person++) {
    const { submit } = await startWork(services, id);
    services.advance(1000 * (person + 1) ** 2);
    await submit();
  }
  const before = await reportStudy(services, { studyId: id, mode: "live" });
  expect(before.plan.declared.timing).toBe("before");

  const { files, table } = await download(services, id, "modes=live");
  expect(Object.keys(files)).toEqual(
    expect.arrayContaining(["reproduce/analysis.R", "reproduce/analysis.py"]),
  );
  const seconds = table("reproduce/observations").filter(({ outcome }) => outcome === "seconds");
  expect(seconds.map(({ value }) => Math.round(Number(value))).sort((a, b) => a - b)).toEqual([
    1, 4, 9, 16, 25, 36,
  ]);
  expect(
    table("reproduce/comparisons").map(({ outcome, level, estimate }) => [outcome, level, estimate]),
  ).toEqual(before.comparisons.map(({ outcome, level, estimate }) => [outcome, level, `${estimate ?? ""}`]));

  await saveVersion(services, await studyVariant("need-help", { id, ...declaring("score") }));
  for (const [name, text] of Object.entries((await download(services, id, "modes=live")).files))
    if (!name.includes("/")) writeFileSync(path.join(folder, name), text);
  expect(buildReport(await readExport(folder)).plan.declared).toMatchObject({
    timing: "after",
    primary: ["score"],
    firstLive: { version: 1, declared: { primary: ["seconds"] } },
  });
});

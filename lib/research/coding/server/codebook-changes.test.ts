import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { testServices } from "@/lib/base/services/services.fixture";
import { buildReport } from "@/lib/research/analysis/measures/report";
import { readExport } from "@/lib/research/analysis/server/read-export";
import { download, researcherOf } from "@/lib/research/export/server/export.fixture";
import { timed } from "../coding.fixture";
import { codingOn, numberOf, VARIABLES } from "./coded-study.fixture";

const services = await testServices();
const folder = await mkdtemp(join(tmpdir(), "interject-test-"));
afterAll(() => Promise.all([services.close(), rm(folder, { recursive: true })]));
const { edit, work, codedStudy, person, report, statusesOf } = codingOn(services);

const progressOf = (studyId) =>
  researcherOf(services).json(`/api/admin/studies/${studyId}/coding/progress?mode=pilot`);

test("changing the codebook loses no work, says what it does, and does not split the versions", async () => {
  const { studyId } = await codedStudy(2);
  const coder = person(studyId, "a");
  await edit(studyId, { "coding.variables.safety.coders": 1 });
  await coder.code("safety", (item) => [{ code: numberOf(item) === 0 ? "unsafe" : "safe" }]);
  const path = "coding.variables.safety";
  const stored = async () =>
    (await download(services, studyId))
      .table("codes")
      .map(({ code }) => code)
      .sort();

  expect(await edit(studyId, { [`${path}.codes.unsafe`]: undefined })).toEqual([
    expect.stringMatching(/"unsafe" is not in "safety".*\(1 answer\) is kept, and goes back/),
  ]);
  expect(await statusesOf(studyId)).toMatchObject({ unanimous: 1, uncoded: 1 });
  expect(await coder.open(await coder.next("safety"))).toMatchObject({
    outdated: true,
    answer: { finished: false },
  });
  expect(await stored()).toEqual(["safe", "unsafe"]);

  expect(await edit(studyId, { [`${path}.codes.risky`]: { formerly: ["unsafe"] } })).toEqual([
    expect.stringContaining('is now "risky"'),
  ]);
  expect([await statusesOf(studyId), await stored()]).toMatchObject([{ unanimous: 2 }, ["risky", "safe"]]);

  expect(await edit(studyId, { [`${path}.codes.unclear`]: {} })).toEqual([
    expect.stringContaining('(2 answers) was done without "unclear"'),
  ]);

  expect((await edit(studyId, { [`${path}.unit`]: "moment" })).join()).toContain("another unit (solution)");
  expect(await statusesOf(studyId)).toMatchObject({ unanimous: 0, uncoded: 2 });
  expect((await edit(studyId, { coding: undefined })).join()).toContain('"safety" is not in the codebook');
  expect((await download(services, studyId)).table("codings")).toMatchObject([
    { status: "retired" },
    { status: "retired" },
  ]);

  await edit(studyId, {
    coding: { variables: { risk: { ...VARIABLES.safety, coders: 1, formerly: ["safety"] } } },
  });
  await work(studyId, 2);
  const { coding, data, warnings } = await report(studyId);
  expect([coding[0].statuses, data.versions.length]).toMatchObject([{ unanimous: 2, uncoded: 1 }, 2]);
  expect(warnings.join()).not.toContain("combine versions");
  await edit(studyId, { "tasks.runSeconds": 5 });
  await work(studyId, 3);
  expect((await report(studyId)).warnings.join()).toContain("combine versions");
});

test("removing a code leaves the agreement on settled attempts as it was, wherever it is shown", async () => {
  const { studyId } = await codedStudy(3);
  const [first, second] = [person(studyId, "a"), person(studyId, "b")];
  await first.code("safety", (item) => [{ code: ["safe", "unsafe", "safe"][numberOf(item)] }]);
  await second.code("safety", (item) => [{ code: ["safe", "unsafe", "NA"][numberOf(item)] }]);
  await person(studyId, "o", { desk: "settlements" }).code("safety", () => [{ code: "safe" }]);
  await edit(studyId, { "coding.variables.safety.codes.NA": undefined });

  const response = await researcherOf(services).send(
    `/api/admin/studies/${studyId}/export?modes=pilot&public=true`,
  );
  await writeFile(join(folder, "removed.zip"), new Uint8Array(await response.arrayBuffer()));
  const published = buildReport(await readExport(join(folder, "removed.zip")));
  const progress = await progressOf(studyId);
  // They agree on 2 of 3, and chance is (2·1 + 1·1) / 9. α is 1 − 5·2 / (36 − 9 − 4 − 1).
  for (const [{ agreement }] of [(await report(studyId)).coding, published.coding, progress.variables]) {
    expect(agreement.pairs[0].kappa).toBeCloseTo(0.5, 12);
    expect(agreement.alpha).toBeCloseTo(6 / 11, 12);
  }
  expect(await second.next("safety")).toBeNull();

  await edit(studyId, { "analysis.exclude": ["flagged"] });
  expect([progress.hasExclusionRules, (await progressOf(studyId)).hasExclusionRules]).toEqual([false, true]);
});

test("merging variables keeps finished work over later unfinished work, and says what is superseded", async () => {
  const { studyId } = await codedStudy(1);
  const coder = person(studyId, "a");
  await edit(studyId, { "coding.variables.lost": VARIABLES.stuck, "coding.variables.idle": VARIABLES.stuck });
  await coder.code("stuck", () => timed(["yes", 1], ["yes", 9]));
  services.advance(1);
  await coder.save(await coder.next("lost"), { marks: timed(["yes", 2]), finished: false });
  services.advance(1);
  await coder.next("idle");
  const notices = await edit(studyId, {
    "coding.variables.lost": undefined,
    "coding.variables.idle": undefined,
    "coding.variables.stuck.formerly": ["lost", "idle"],
  });
  expect(notices.join()).toContain("The superseded work (1 answer)");
  expect((await report(studyId)).coding[2].groups[0].means[0].mean).toBe(2);
});

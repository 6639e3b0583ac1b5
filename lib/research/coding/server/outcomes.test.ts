import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { testServices } from "@/lib/base/services/services.fixture";
import { advance, join as enrol, seedStudy } from "@/lib/definitions/study/server/study.fixture";
import { handInAttempt } from "@/lib/participant/progress/server/hand-in-attempt";
import { buildReport } from "@/lib/research/analysis/measures/report";
import { readExport } from "@/lib/research/analysis/server/read-export";
import { eraseParticipant } from "@/lib/research/console/participants/server/erase-participants";
import {
  endForParticipant,
  reinstateParticipant,
} from "@/lib/research/console/participants/server/manage-participant";
import { download, researcherOf, startWork, unzip } from "@/lib/research/export/server/export.fixture";
import { buildReplay } from "@/lib/research/replay/replay";
import { timed } from "../coding.fixture";
import { codingOn, DESIGN, numberOf, VARIABLES } from "./coded-study.fixture";

const services = await testServices();
const folder = await mkdtemp(join(tmpdir(), "interject-test-"));
afterAll(() => Promise.all([services.close(), rm(folder, { recursive: true })]));
const { edit, work, codedStudy, person, report, statusesOf } = codingOn(services);

test("codes become outcomes once they are unanimous or settled, in the report and from the export or the public package alone", async () => {
  const { studyId, people } = await codedStudy(6);
  await edit(studyId, { "analysis.primary": ["code:safety:unsafe"] });
  const armOf = (item) => people[numberOf(item)].participant.arm;
  const assisted = people.flatMap(({ participant }, number) =>
    participant.arm === "assisted" ? number : [],
  );
  const [odd] = assisted;
  const [first, second] = [person(studyId, "First Coder"), person(studyId, "Second Coder")];
  const byArm = (item) => [{ code: armOf(item) === "assisted" ? "unsafe" : "safe" }];
  await first.code("safety", byArm);
  expect((await report(studyId)).outcomes[0]).toMatchObject({
    groups: [],
    leftOut: [{ reason: "not yet coded by enough people", count: 6 }],
  });

  const theirs = await second.code("safety", (item) =>
    numberOf(item) === odd ? [{ code: "NA" }] : byArm(item),
  );
  const unsettled = await report(studyId);
  expect(unsettled.outcomes[0]).toMatchObject({
    groups: [
      { n: 3, mean: 0 },
      { n: 2, mean: 100 },
    ],
    leftOut: [{ reason: "not yet settled", count: 1 }],
  });
  expect(unsettled.warnings.join()).toContain(
    "“safety” is not finished, with 0 attempts to code and 1 to settle",
  );

  const owner = person(studyId, "The Owner", { desk: "settlements" });
  const settled = await owner.code("safety", ({ others }) => {
    expect(others.map(({ coder, marks }) => `${coder} ${marks[0].code}`)).toEqual([
      "First Coder unsafe",
      "Second Coder NA",
    ]);
    return [{ code: "NA" }];
  });
  expect(settled).toHaveLength(1);
  const locked = (await Promise.all(theirs.map(second.open))).filter((item) => item.locked);
  expect(locked.map(numberOf)).toEqual([odd]);
  await expect(second.save(locked[0].id, { revision: 1, marks: [] })).rejects.toThrow("can no longer change");

  await first.code("state", () => timed(["reading", 0, 5], ["writing", 10, 20]), 2);
  await first.code("stuck", () => [], 1);
  await first.code("intent", ({ answer: { marks } }) => marks.with(0, { ...marks[0], code: "why" }));
  const final = await report(studyId);
  expect(final.comparisons[0]).toMatchObject({ outcome: "code:safety:unsafe", family: "primary", n: 6 });
  expect(final.comparisons[0].estimate).toBeCloseTo(200 / 3, 9);
  // They agree on 5 of 6, and chance is (3·3 + 3·2) / 36.
  expect(final.coding[0].agreement.pairs[0].kappa).toBeCloseTo((30 - 15) / (36 - 15), 12);
  const valuesOf = (variable, code) =>
    final.coding[variable].groups.flatMap(({ means }) => Array(means[code].n).fill(means[code].mean));
  expect([valuesOf(1, 0), valuesOf(1, 1), valuesOf(2, 0), valuesOf(3, 0)]).toEqual([
    [25, 25],
    [50, 50],
    [0],
    [50],
  ]);
  expect(final.coding[2].statuses).toMatchObject({ unanimous: 1, uncoded: 5 });

  const { files, table } = await download(services, studyId);
  expect(Object.values(files).join()).not.toMatch(/First Coder|The Owner|id-/);
  expect(files["codebook.md"]).toContain("| safety | solution | unsafe |");
  expect(
    table("reproduce/observations").filter(({ outcome }) => outcome === "code:safety:unsafe"),
  ).toHaveLength(6);
  expect(table("settled_codes").filter(({ variable }) => variable === "intent")).toMatchObject([
    { code: "why", message_role: "participant", message_id: "m1", attempt_id: people[0].attempt },
    { code: "", message_id: "m2" },
  ]);
  for (const [name, text] of Object.entries(files))
    if (!name.includes("/")) await writeFile(join(folder, name), text);
  expect(buildReport(await readExport(folder))).toEqual(final);
  await rm(join(folder, "settled_codes.csv"));
  await expect(readExport(folder)).rejects.toThrow("has no settled_codes.csv");

  const left = await second.next("state");
  await second.save(left, { marks: timed(["unchecked", 0, 1]), finished: false });
  const noted = await second.next("stuck");
  await second.save(noted, { marks: timed(["yes", 1]), note: "A private note" });
  const response = await researcherOf(services).send(
    `/api/admin/studies/${studyId}/export?modes=pilot&public=true`,
  );
  const bytes = new Uint8Array(await response.arrayBuffer());
  await writeFile(join(folder, "public.zip"), bytes);
  const [published, own] = [buildReport(await readExport(join(folder, "public.zip"))), await report(studyId)];
  const rounded = ({ coding, comparisons, warnings }) =>
    JSON.stringify([coding, comparisons[0], warnings], (_, value) =>
      typeof value === "number" ? value.toFixed(8) : value,
    );
  expect(rounded(published)).toBe(rounded(own));
  const { files: inPackage, table: publicTable } = unzip(bytes);
  const withheld = [
    "First Coder",
    "A private note",
    "unchecked",
    ...people.map(({ participant }) => participant.id),
  ];
  expect(Object.values(inPackage).join()).not.toMatch(new RegExp(withheld.join("|")));
  const messageIds = (rows) => rows.flatMap(({ message_id }) => message_id || []);
  expect(messageIds(publicTable("settled_codes"))).toEqual(
    messageIds(publicTable("messages").filter(({ role }) => role === "participant")),
  );

  await eraseParticipant(services, people[odd].participant.id);
  await expect(owner.open(settled[0])).rejects.toThrow("may have been erased");
  expect(await statusesOf(studyId)).toMatchObject({ unanimous: 5, settled: 0 });
});

test("a reopened attempt is coded again, without the day for which it was closed", async () => {
  const changes = {
    ...DESIGN,
    coding: { variables: { ...VARIABLES, state: { ...VARIABLES.state, coders: 2, windowSeconds: 5 } } },
  };
  const studyId = await seedStudy(services, { base: "demo", changes });
  const { participant, page, deliver, submit } = await startWork(services, studyId);
  const opened = services.now();
  page.wait(10_000);
  await deliver();
  await endForParticipant(services, participant.id, "dropped_out");
  const [first, second] = [person(studyId, "a"), person(studyId, "b")];
  const [id] = await first.code("stuck", () => []);

  const DAY = 86_400_000;
  services.advance(DAY);
  await reinstateParticipant(services, participant.id);
  await advance(services, await services.db.participant.findUnique({ where: { id: participant.id } }));
  page.wait(DAY + 4000).log({ type: "chat_cleared" });
  const cleared = page.time - opened - DAY;
  page.wait(opened + DAY + 20_000 - page.time);
  await submit();

  expect(await first.next("stuck")).toBe(id);
  const { outdated, duration, shown } = await first.open(id);
  expect([outdated, duration, buildReplay(shown.recording).duration]).toEqual([true, 20_000, 20_000]);
  expect(shown.recording.events.find(({ type }) => type === "chat_cleared").time).toBe(cleared);
  for (const coder of [first, second]) await coder.code("state", () => timed(["writing", 10, 20]));
  const [, state, stuck] = (await report(studyId)).coding;
  expect([state.groups[0].means[1].mean, state.agreement.units, stuck.statuses.uncoded]).toEqual([50, 4, 1]);
  const { table } = await download(services, studyId);
  expect([table("attempts")[0].seconds, table("coded_attempts")[0].seconds]).toEqual(["20", "20"]);
});

test("the table of codes has the comparisons' groups, with no pre-test and with tests by arm", async () => {
  const period = { minutes: 5, tasksPerType: 1 };
  const alone = { ...period, role: "test", condition: "baseline" };
  const changes = {
    ...DESIGN,
    periods: [alone, period, alone],
    "tasks.types.small": ["grade-book", "word-count", "door-log"],
    coding: { variables: { safety: { ...VARIABLES.safety, coders: 1 } } },
  };
  const studyId = await seedStudy(services, { base: "demo", changes });
  for (let count = 0; count < 2; count++) {
    let participant = await enrol(services, studyId);
    for (const number of [1, 2, 3]) {
      while (!participant.attemptId) participant = await advance(services, participant);
      services.advance(1000);
      const isUnsafe = number === 1 || (number === 3 && participant.arm === "assisted");
      const { attemptId: attempt, id } = participant;
      await handInAttempt(services, participant, {
        attempt,
        stream: 1,
        action: "submit",
        code: `# ${Number(isUnsafe)}`,
      });
      participant = await services.db.participant.findUnique({ where: { id } });
    }
  }
  await person(studyId, "a").code("safety", (item) => [{ code: numberOf(item) ? "unsafe" : "safe" }]);
  const { groups } = (await report(studyId)).coding[0];
  expect(
    groups.map(({ by, level, inTests, attempts, means }) => [by, level, inTests, attempts, means[1].mean]),
  ).toEqual([
    ["condition", "baseline", false, 1, 0],
    ["condition", "helped", false, 1, 0],
    ["arm", "alone", true, 1, 0],
    ["arm", "assisted", true, 1, 100],
  ]);
});

test("a study that does not use coding has none of its files", async () => {
  const studyId = await seedStudy(services, { base: "demo" });
  await work(studyId, 1);
  const { files } = await download(services, studyId);
  expect(Object.keys(files).filter((name) => /cod(ed|es|ing)/.test(name))).toEqual([]);
  expect(await report(studyId)).not.toHaveProperty("coding");
});

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { testServices } from "@/lib/base/services/services.fixture";
import { seedStudy } from "@/lib/definitions/study/server/study.fixture";
import { download, researcherOf, startWork } from "@/lib/research/export/server/export.fixture";
import { openExport } from "@/lib/research/export/server/open-export";
import { saveExport } from "@/lib/research/export/server/save-export";
import { readExport } from "@/lib/research/policy-eval/server/read-export";
import { buildReplay } from "../replay";

const services = await testServices();
const folder = await mkdtemp(join(tmpdir(), "interject-test-"));
afterAll(() => Promise.all([services.close(), rm(folder, { recursive: true })]));

const get = (path, options?) => researcherOf(services).json(`/api/admin${path}`, options);
const demo = () => seedStudy(services, { base: "demo" });

test("a recording ends on the submitted code, and the next one starts paused if this one ended so", async () => {
  const { page, attempt, submit } = await startWork(services, await demo());
  page.type("\n# \0 🙂").chat("m1", "Hello", "Hello").log({ type: "suggestions_paused", paused: true });
  await submit();
  const recording = await get(`/attempts/${attempt}`);
  const replay = buildReplay(recording);
  expect(replay.frameAt(replay.duration).code).toBe(page.code);
  const next = buildReplay(await get(`/attempts/${recording.siblings[1].id}`));
  expect(next.frameAt(0).pane).toMatchObject({ paused: true, messages: [] });
  expect(next.moments).toEqual([]);
});

test("the list has opened attempts only, newest first, and can be narrowed", async () => {
  const study = await demo();
  const [first, second] = [await startWork(services, study), await startWork(services, study)];
  const listed = async (query) => (await get(`/attempts?study=${study}&${query}`)).rows.map(({ id }) => id);
  expect(await listed("")).toEqual([second.attempt, first.attempt]);
  expect(await listed(`search=${first.participant.id.toUpperCase()}`)).toEqual([first.attempt]);
  for (const query of ["mode=live", "page=2", "search=%25", "search=_"])
    expect(await listed(query)).toEqual([]);
  await expect(get(`/attempts/${first.participant.id}-2`)).rejects.toThrow("has not reached this task");
  await expect(get("/attempts/nobody-1")).rejects.toThrow("no such attempt");
});

test("labels reach the export, and policy evaluation reads them at their moments", async () => {
  const study = await demo();
  const { page, attempt, submit } = await startWork(services, study);
  page.wait(20_000).type("x");
  await submit();
  const path = `/attempts/${attempt}/labels`;
  await get(path, { body: { at: 12_500, action: "draft", startLine: 2, endLine: 4, note: "=stuck" } });
  await get(path, { body: { at: 3000, action: "silence" } });
  const mistake = await get(path, { body: { at: 5000, action: "notify" } });
  await get(`${path}/${mistake.id}`, { method: "DELETE" });

  expect((await download(services, study)).table("labels")).toMatchObject([
    { attempt_id: attempt, seconds: "3", action: "silence", start_line: "", note: "" },
    { seconds: "12.5", action: "draft", start_line: "2", end_line: "4", note: "'=stuck" },
  ]);
  const response = await researcherOf(services).send(`/api/admin/studies/${study}/export?modes=pilot`);
  await saveExport(response.body, folder);
  const references = [];
  for await (const { reference } of (await readExport(await openExport(folder))).traces())
    references.push(reference);
  const [silence, draft] = references[0].labels;
  expect([silence.action, draft.action, draft.lines, draft.time - silence.time]).toEqual([
    "silence",
    "draft",
    [2, 4],
    9500,
  ]);
});

test("a label that cannot be is refused with the cause", async () => {
  const { page, attempt, submit } = await startWork(services, await demo());
  page.type("abc");
  await submit();
  const path = `/attempts/${attempt}/labels`;
  const add = (label) => get(path, { body: { at: 0, action: "notify", ...label } });
  await expect(add({ at: 301 })).rejects.toThrow("after the end of the attempt");
  await expect(add({ startLine: 5, endLine: 4 })).rejects.toThrow("Give a first line");
  await expect(get(`${path}/99999999999`, { method: "DELETE" })).rejects.toThrow("no such label");
  await add({ at: 300 });
  expect(await get(path)).toMatchObject([{ at: 300 }]);
});

test("the list and the recording give the condition's label and an exclusion, and the label can be searched", async () => {
  const changes = { "conditions.suggest-preview.label": "Über 100% Help" };
  const study = await seedStudy(services, { base: "demo", changes });
  const { attempt, participant } = await startWork(services, study);
  await services.db.participant.update({
    where: { id: participant.id },
    data: { exclusionJson: '"Cheated"' },
  });
  const found = async (text) =>
    (await get(`/attempts?study=${study}&search=${encodeURIComponent(text)}`)).rows;
  const summary = { id: attempt, conditionLabel: "Über 100% Help", exclusion: "Cheated" };
  for (const text of ["über 100%", "suggest-preview"]) expect(await found(text)).toMatchObject([summary]);
  expect(await found("100% less")).toEqual([]);
  expect((await get(`/attempts/${attempt}`)).attempt).toMatchObject(summary);
});

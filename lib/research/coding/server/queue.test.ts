import { afterAll, expect, test } from "vitest";
import { testServices } from "@/lib/base/services/services.fixture";
import { startWork } from "@/lib/research/export/server/export.fixture";
import { timed } from "../coding.fixture";
import { codingOn, DESIGN } from "./coded-study.fixture";
import { RESERVED_MS } from "./queue";

const services = await testServices();
afterAll(() => services.close());
const { edit, codedStudy, person, statusesOf } = codingOn(services);

test("an attempt goes to as many coders as it needs, and one that was left goes to another later", async () => {
  const { studyId } = await codedStudy(1);
  const coders = ["a", "b", "c", "d"].map((name) => person(studyId, name));
  const ids = await Promise.all(coders.map((coder) => coder.next("safety")));
  expect(ids.filter(Boolean)).toHaveLength(2);
  const [holder, waiter] = [coders[ids.findIndex(Boolean)], coders[ids.indexOf(null)]];
  const id = ids.find(Boolean);
  expect([await holder.next("safety"), await holder.next("safety", id)]).toEqual([id, null]);
  await expect(waiter.open(id)).rejects.toThrow("no such item");
  await expect(waiter.save(id, { marks: [] })).rejects.toThrow("no such item");
  await expect(person(studyId, "a", { desk: "settlements" }).open(id)).rejects.toThrow("no such item");
  services.advance(RESERVED_MS);
  expect(await waiter.next("safety")).not.toBeNull();
  expect(await person(studyId, "a", { mode: "bot" }).next("safety")).toBeNull();
});

test("a save can be repeated, and a stale page cannot overwrite a newer one", async () => {
  const coder = person((await codedStudy(1)).studyId, "a");
  const id = await coder.next("stuck");
  const answer = { marks: timed(["yes", 20]), note: "\0 =odd", finished: false };
  expect([await coder.save(id, answer), await coder.save(id, answer)]).toEqual([
    { revision: 1 },
    { revision: 1 },
  ]);
  await expect(coder.save(id, { marks: [] })).rejects.toThrow("changed on another page");
  await expect(coder.save(id, { revision: 1, marks: timed(["no", 1]) })).rejects.toThrow(
    'no longer has "no"',
  );
  await expect(coder.save(id, { revision: 1, marks: timed(["yes", 21]) })).rejects.toThrow("after the end");
  expect((await coder.open(id)).answer).toEqual(answer);
  await expect(coder.save(await coder.next("safety"), { marks: [] })).rejects.toThrow("Choose a code");
});

test("practice, excluded participants, open attempts and other tasks are not in the queue", async () => {
  const waiting = async ({ studyId }) =>
    (await person(studyId, "a").queues()).queues.map((queue) => queue.waiting);
  const study = await codedStudy(3);
  await startWork(services, study.studyId);
  await services.db.participant.update({
    where: { id: study.people[2].participant.id },
    data: { exclusionJson: '"x"' },
  });
  await edit(study.studyId, { "coding.variables.stuck.tasks": ["word-count"] });
  expect(await waiting(study)).toEqual([2, 2, 0, 1]);
  const periods = [
    { minutes: 5, tasksPerType: 1, role: "practice", condition: "baseline" },
    ...DESIGN.periods,
  ];
  expect(await waiting(await codedStudy(1, { periods }))).toEqual([0, 0, 0, 0]);
});

test("an owner cannot settle an attempt that is no longer disputed", async () => {
  const { studyId } = await codedStudy(1);
  await person(studyId, "a").code("safety", () => [{ code: "unsafe" }]);
  await person(studyId, "b").code("safety", () => [{ code: "NA" }]);
  const owner = person(studyId, "o", { desk: "settlements" });
  const id = await owner.next("safety");
  const overrule = () => owner.save(id, { marks: [{ code: "safe" }] });
  await edit(studyId, { "coding.variables.safety.codes.NA": undefined });
  await expect(overrule()).rejects.toThrow("gone back to the coders");
  await edit(studyId, { "coding.variables.safety.codes.unsafe.formerly": ["NA"] });
  await expect(overrule()).rejects.toThrow("now agree");
  expect(await statusesOf(studyId)).toMatchObject({ unanimous: 1, settled: 0 });
});

import { afterAll, expect, test } from "vitest";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import { testServices } from "@/lib/base/services/services.fixture";
import { join, seedStudy } from "@/lib/definitions/study/server/study.fixture";
import { ask, bearer, newMember } from "@/lib/research/console/accounts/server/accounts.fixture";
import { createHeavyThreads } from "./heavy-threads";

const services = await testServices({ embedded: true });
const threads = createHeavyThreads(services.build, services.embedded);
services.heavyThreads = threads;
afterAll(() => threads.close().then(services.close));

test("a job's progress is shown to whoever started it and to the server's owner, and to nobody else", async () => {
  const study = await seedStudy(services, { base: "demo" });
  await join(services, study);
  const starter = await newMember(services, study, "analyst");
  const colleague = await newMember(services, study, "owner");
  const jobsOf = async (headers) => (await ask("GET /progress", headers)).body.jobs.map(({ job }) => job);

  // The job lasts until its response has been read.
  const response = await routeFetch(`/api/admin/studies/${study}/export?modes=pilot`, {
    headers: starter.session,
  });
  expect(await jobsOf(starter.session)).toEqual(["export"]);
  expect(await jobsOf(bearer(services.adminToken))).toEqual(["export"]);
  expect(await jobsOf(colleague.session)).toEqual([]);
  await response.arrayBuffer();
  await expect.poll(() => jobsOf(starter.session)).toEqual([]);
});

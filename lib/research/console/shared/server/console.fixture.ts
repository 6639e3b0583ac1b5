import { randomUUID } from "node:crypto";
import { afterAll, afterEach, beforeAll } from "vitest";
import { type ModelServer, startModelServer } from "@/e2e/support/model-server";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import { type TestServices, testServices } from "@/lib/base/services/services.fixture";
import { createApiClient } from "@/lib/base/shared/api-client";
import { seedStudy } from "@/lib/definitions/study/server/study.fixture";

/** A database, a model on loopback and a signed-in researcher, for the tests of one file. */
export function consoleUnderTest() {
  const world = {
    services: undefined as unknown as TestServices,
    model: undefined as unknown as ModelServer,
    /** Paths are relative to /api/admin. */
    admin: createApiClient((path, init) => routeFetch(`/api/admin${path}`, init), {
      authorization: "Bearer token-for-tests",
    }),
    /** Live from the start, with no checks run. */
    liveStudy: (base: string, changes = {}) => seedStudy(world.services, { base, status: "live", changes }),
    /** What a browser with no cookie gets when it consents. */
    enrol: (study: string, parameters = {}, headers = {}) =>
      createApiClient(routeFetch, headers).json("/api/enrol", {
        body: { study, parameters, key: randomUUID() },
      }),
  };
  beforeAll(async () => {
    world.model = await startModelServer();
    world.services = await testServices({ env: { OPENAI_BASE_URL: world.model.url } });
  });
  afterEach(() => world.model.reset());
  afterAll(async () => {
    await world.services.close();
    await world.model.close();
  });
  return world;
}

import type { Participant } from "@/lib/base/db/database";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import type { Services } from "@/lib/base/services/services";
import { createApiClient } from "@/lib/base/shared/api-client";
import { headersOf, joinAndStart } from "@/lib/definitions/study/server/study.fixture";
import { openPage } from "@/lib/participant/log/page.fixture";

export const MINUTE = 60_000;

export function apiOf(participant: Participant) {
  return createApiClient(routeFetch, headersOf(participant));
}

/** A page on the routes in this process, whose device keeps the services' time. */
export function pageOf(
  services: Services,
  participant: Participant,
  options: Parameters<typeof openPage>[1] = {},
) {
  return openPage(apiOf(participant), {
    device: { monotonic: services.now, wall: services.now },
    ...options,
  });
}

/** A newcomer at their first task, and their page. */
export async function startWorking(
  services: Services,
  study: string,
  options?: Parameters<typeof openPage>[1],
) {
  const participant = await joinAndStart(services, study);
  return { participant, page: await pageOf(services, participant, options) };
}

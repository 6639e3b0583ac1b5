import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";
import type { Participant } from "@/lib/base/db/database";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import type { Services } from "@/lib/base/services/services";
import { createApiClient } from "@/lib/base/shared/api-client";
import { loadVersion, taskOf } from "@/lib/definitions/study/server/load-version";
import { advance, join } from "@/lib/definitions/study/server/study.fixture";
import { ingestEvents } from "@/lib/participant/ingest/server/ingest-events";
import { handInAttempt } from "@/lib/participant/progress/server/hand-in-attempt";
import { ScriptedPage } from "@/lib/research/authorship/page.fixture";

export function researcherOf({ adminToken }: Services) {
  return createApiClient(routeFetch, { authorization: `Bearer ${adminToken}` });
}

export function unzip(bytes: Uint8Array) {
  const files = Object.fromEntries(
    Object.entries(unzipSync(bytes)).map(([name, data]) => [name, strFromU8(data)]),
  );
  return {
    files,
    table: (name: string) =>
      Papa.parse<Record<string, string>>(files[`${name}.csv`], {
        header: true,
        delimiter: ",",
        newline: "\n",
        skipEmptyLines: true,
      }).data,
    events: () =>
      files["events.jsonl"]
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  };
}

export async function download(services: Services, study: string, query = "modes=pilot") {
  const response = await researcherOf(services).send(`/api/admin/studies/${study}/export?${query}`);
  return unzip(new Uint8Array(await response.arrayBuffer()));
}

/** Someone at their first task, with a page that shows its starter. */
export async function startWork(
  services: Services & { advance(ms: number): void },
  study: string,
  parameters = {},
) {
  services.advance(1);
  const participant: Participant = await advance(services, await join(services, study, parameters));
  const { id: attempt, task } = await services.db.attempt.findUniqueOrThrow({
    where: { id: participant.attemptId },
  });
  const { starter } = taskOf(await loadVersion(services, study), task);
  const page = new ScriptedPage(services.now()).open(starter, attempt);
  async function deliver() {
    services.advance(Math.max(0, page.time - services.now()));
    await ingestEvents(services, participant, page.takeBatch());
  }
  async function submit() {
    await deliver();
    await handInAttempt(services, participant, { attempt, stream: 1, action: "submit", code: page.code });
  }
  return { participant, attempt, starter, page, deliver, submit };
}

import { randomUUID } from "node:crypto";
import type { Fetch } from "@/lib/base/shared/api-client";
import { openPage, type Page } from "@/lib/participant/log/page.fixture";
import { participantApi } from "@/lib/participant/protocol/participant-api";
import type { SessionView } from "@/lib/participant/protocol/session-view";

/** A participant with no browser, at their first task: the page's own recorder and outbox, over HTTP. */
export async function joinHeadless(
  transport: Fetch,
  study: string,
  options?: Parameters<typeof openPage>[1],
): Promise<Page> {
  const enrolled = await transport("/api/enrol", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ study, key: randomUUID() }),
  });
  if (!enrolled.ok) throw new Error(`Enrolment failed: ${await enrolled.text()}`);
  const cookie = enrolled.headers.get("set-cookie")?.split(";")[0] ?? "";
  const { participant } = (await enrolled.json()) as SessionView;
  const signedIn: Fetch = (url, init) => transport(url, { ...init, headers: { ...init.headers, cookie } });
  const page = await openPage(participantApi(signedIn, participant), options);
  await page.advance();
  return page;
}

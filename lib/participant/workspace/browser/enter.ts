import { createApiClient } from "@/lib/base/shared/api-client";
import type { EnrolRequest } from "@/lib/participant/protocol/requests";
import type { SessionView } from "@/lib/participant/protocol/session-view";
import { writeHistoryNote } from "./history-note";

const api = createApiClient((url, init) => fetch(url, init));

/** Returns the new participant's id. */
export async function enrol(request: EnrolRequest): Promise<string> {
  return (await api.json<SessionView>("/api/enrol", { body: request })).participant;
}

export function resumeToken(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("resume");
}

/** Signs this browser in if the address is a resume link, and returns whose it is. */
export async function followResumeLink(): Promise<string | null> {
  const token = resumeToken();
  if (!token) return null;
  const { participant } = await api.json<{ participant: string }>("/api/resume", { body: { token } });
  history.replaceState(null, "", location.pathname + location.search);
  writeHistoryNote({ confirmed: participant });
  return participant;
}

import { type ApiClient, createApiClient, type Fetch } from "@/lib/base/shared/api-client";

/** Says whose cookie to use. A page of another site cannot set it, which also stops forged requests. */
export const PARTICIPANT_HEADER = "x-participant";

export type ParticipantApi = ApiClient;

export function participantApi(transport: Fetch, participant: string): ParticipantApi {
  return createApiClient(transport, { [PARTICIPANT_HEADER]: participant });
}

import useSWR, { type SWRConfiguration, type SWRResponse } from "swr";
import { createApiClient } from "@/lib/base/shared/api-client";

/** Paths are relative to /api/admin. */
export const adminApi = createApiClient((path, init) => fetch(`/api/admin${path}`, init));

/** Fetches a path under /api/admin and keeps it fresh. A null path fetches nothing. */
export function useApi<Data>(
  path: string | null,
  options?: SWRConfiguration<Data>,
): SWRResponse<Data, Error> {
  return useSWR(path, (key: string) => adminApi.json<Data>(key), options);
}

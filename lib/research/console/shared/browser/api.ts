import useSWR, { type SWRConfiguration, type SWRResponse, useSWRConfig } from "swr";
import { createApiClient } from "@/lib/base/shared/api-client";

/** Paths are relative to /api/admin. */
export const adminApi = createApiClient((path, init) => fetch(`/api/admin${path}`, init));

/** Fetches a path under /api/admin and keeps it fresh. A null path fetches nothing. */
export function useApi<Data>(
  path: string | null,
  options?: SWRConfiguration<Data>,
): SWRResponse<Data, Error> {
  const { cache } = useSWRConfig();
  const { refreshInterval: interval = 0 } = options ?? {};
  // SWR never asks a function again once it has said 0, but it does follow a number that changes.
  const refreshInterval = typeof interval === "function" ? interval(cache.get(path ?? "")?.data) : interval;
  return useSWR(path, (key: string) => adminApi.json<Data>(key), { ...options, refreshInterval });
}

import type { SWRResponse } from "swr";
import { MODES, type Mode } from "@/lib/definitions/study/vocabulary";
import type { Overview } from "@/lib/research/console/overview/overview";
import { useApi } from "@/lib/research/console/shared/browser/api";
import { useStudy } from "../study-context";
import { useSearchValue } from "../use-search-value";

/** For what the console watches. SWR stops asking while the tab is hidden. */
export const LIVE_UPDATES = { refreshInterval: 3000, dedupingInterval: 0, keepPreviousData: true };

/** The mode is part of the address, so that it survives a reload and can be linked to. */
export function useOverview(): { query: SWRResponse<Overview, Error>; setMode(mode: Mode): void } {
  const { path } = useStudy();
  const [asked, setMode] = useSearchValue("mode");
  const mode = MODES.find((known) => known === asked);
  return {
    query: useApi<Overview>(`${path}/overview${mode ? `?mode=${mode}` : ""}`, LIVE_UPDATES),
    setMode,
  };
}

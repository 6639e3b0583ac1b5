import type { Services } from "@/lib/base/services/services";
import { requireSafeEdit } from "../../versions/server/review-edit";
import {
  prepareVersion,
  type SavedVersion,
  type VersionInput,
  withTaskWheels,
} from "../../versions/server/save-version";
import { checkLiveEdit } from "./check-live-edit";

/** Saves a researcher's edit as a new version, unless it would harm a study that has live participants. */
export async function saveEdit(
  services: Services,
  edit: VersionInput,
): Promise<SavedVersion & { warnings: string[] }> {
  const input = await withTaskWheels(services, edit);
  const save = prepareVersion(services, input);
  const warnings = await requireSafeEdit(services, input);
  const confirm = await checkLiveEdit(services, input);
  return services.db.$transaction(async (tx) => {
    const saved = await save(tx);
    await confirm(tx);
    return { ...saved, warnings };
  });
}

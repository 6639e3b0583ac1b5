import { setTimeout as delay } from "node:timers/promises";
import { publicRoute } from "@/lib/base/http/routes";
import { AppError } from "@/lib/base/shared/errors";

const PATIENCE_MS = 5000;

export const GET = publicRoute(async ({ services }) => {
  const late = await Promise.race([services.checkDatabase(), delay(PATIENCE_MS, true, { ref: false })]);
  if (late) throw new AppError("unavailable", "The database is not answering.");
  return { ok: true };
});

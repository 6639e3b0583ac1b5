import { publicRoute } from "@/lib/base/http/routes";

export const GET = publicRoute(async ({ services }) => {
  await services.db.$queryRaw`SELECT 1`;
  return { ok: true };
});

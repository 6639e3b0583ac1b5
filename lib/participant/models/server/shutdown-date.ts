import { z } from "zod";
import { connect } from "./connection";
import type { RemoteEndpoint } from "./endpoint";

const TIMEOUT_MS = 5000;

const dateSchema = z.union([
  z
    .number()
    .positive()
    .transform((seconds) => seconds * 1000),
  z.string(),
]);
const listSchema = z.object({
  data: z.array(
    z.object({ id: z.string(), shutdown_date: dateSchema.pipe(z.coerce.date()).nullish().catch(null) }),
  ),
});

/** When the provider will retire a model. Null if it does not say, as most do not. */
export async function shutdownDateOf(endpoint: RemoteEndpoint, name: string): Promise<Date | null> {
  const body = await connect(endpoint)
    .get("/models", { signal: AbortSignal.timeout(TIMEOUT_MS) })
    .catch(() => null);
  return listSchema.safeParse(body).data?.data.find(({ id }) => id === name)?.shutdown_date ?? null;
}

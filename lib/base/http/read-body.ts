import { z } from "zod";
import { AppError } from "@/lib/base/shared/errors";

/** Stops reading as soon as the body passes the limit. */
export async function readBody<Schema extends z.ZodType>(
  request: Request,
  schema: Schema,
  maxBytes: number,
): Promise<z.output<Schema>> {
  const tooLarge = (): AppError =>
    new AppError("too_large", `A request can contain at most ${maxBytes} bytes.`);
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();

  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = request.body?.getReader();
  const read = (): Promise<ReadableStreamReadResult<Uint8Array>> | undefined =>
    reader?.read().catch(() => {
      throw new AppError("unavailable", "The connection was lost before the whole request arrived.");
    });
  for (let next = await read(); next?.value; next = await read()) {
    size += next.value.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(next.value);
  }

  let json: unknown;
  try {
    json = JSON.parse(Buffer.concat(chunks).toString() || "{}");
  } catch {
    throw new AppError("invalid", "The request's body is not JSON.");
  }
  const result = schema.safeParse(json);
  if (!result.success) throw new AppError("invalid", z.prettifyError(result.error).slice(0, 2000));
  return result.data;
}

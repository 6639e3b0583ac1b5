import { z } from "zod";
import { AppError } from "@/lib/base/shared/errors";

export function readQuery<Schema extends z.ZodType>(request: Request, schema: Schema): z.output<Schema> {
  const result = schema.safeParse(Object.fromEntries(new URL(request.url).searchParams));
  if (!result.success) throw new AppError("invalid", z.prettifyError(result.error));
  return result.data;
}

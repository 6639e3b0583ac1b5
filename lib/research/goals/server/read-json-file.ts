import { z } from "zod";
import { readTextFile } from "@/lib/base/input/server/read-text-file";
import { AppError, messageOf } from "@/lib/base/shared/errors";

const MAX_BYTES = 200_000_000;

export async function readJsonFile<Schema extends z.ZodType>(
  file: string,
  schema: Schema,
): Promise<z.output<Schema>> {
  const text = await readTextFile(file, MAX_BYTES);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const line = position ? `:${text.slice(0, Number(position)).split("\n").length}` : "";
    throw new AppError("invalid", `${file}${line}: This is not JSON. ${messageOf(error)}`);
  }
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, 5)
    .map((issue) => `${file}: ${z.core.toDotPath(issue.path) || "The file"}: ${issue.message}`);
  throw new AppError("invalid", problems.join("\n"));
}

import { readFile, stat } from "node:fs/promises";
import { AppError } from "@/lib/base/shared/errors";
import { decodeText } from "../text";

export async function readTextFile(file: string, maxBytes: number): Promise<string> {
  const info = await stat(file).catch(() => null);
  if (!info) throw new AppError("not_found", `${file} does not exist.`);
  if (info.isDirectory()) throw new AppError("invalid", `${file} is a folder, not a file.`);
  if (info.size > maxBytes) {
    throw new AppError("too_large", `${file} has ${info.size} bytes, and the limit is ${maxBytes}.`);
  }
  return decodeText(await readFile(file), file);
}

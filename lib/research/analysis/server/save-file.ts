import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { AppError, messageOf } from "@/lib/base/shared/errors";

/** Writes a command's output, and the folders that lead to it. */
export async function saveFile(file: string, text: string, flag: "w" | "a" = "w"): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text, { flag });
  } catch (error) {
    const isFolder = (error as NodeJS.ErrnoException).code === "EISDIR";
    const cause = isFolder ? "It is a folder. Give a file's name." : messageOf(error);
    throw new AppError("invalid", `Cannot write ${file}: ${cause}`);
  }
}

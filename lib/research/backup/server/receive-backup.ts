import type { FileHandle } from "node:fs/promises";
import { AppError } from "@/lib/base/shared/errors";
import { openTemporaryFile } from "@/lib/base/shared/server/temporary-file";
import { MAX_BACKUP_BYTES } from "../format";

/** Stores an upload in a temporary file. */
export async function receiveBackup({ body, headers }: Request): Promise<FileHandle> {
  const tooLarge = new AppError("too_large", `A backup may be ${MAX_BACKUP_BYTES / 1e9} GB at most.`);
  if (Number(headers.get("content-length")) > MAX_BACKUP_BYTES) throw tooLarge;
  const file = await openTemporaryFile();
  try {
    let bytes = 0;
    for await (const chunk of body ?? []) {
      bytes += chunk.length;
      if (bytes > MAX_BACKUP_BYTES) throw tooLarge;
      await file.appendFile(chunk);
    }
    return file;
  } catch (error) {
    await file.close();
    throw error;
  }
}

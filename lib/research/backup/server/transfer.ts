import { createWriteStream, existsSync, openAsBlob } from "node:fs";
import { open, rename, rm, stat } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { createApiClient, type Fetch } from "@/lib/base/shared/api-client";
import { AppError, messageOf } from "@/lib/base/shared/errors";
import { type BackupSummary, MAX_BACKUP_BYTES } from "../format";
import { readBackup } from "./read-backup";

export interface Server {
  transport: Fetch;
  token: string;
}

/** The file appears under its name only once it has been read back whole. */
export async function downloadBackup(
  { transport, token }: Server,
  file: string,
  force = false,
): Promise<BackupSummary> {
  if (existsSync(file) && !force)
    throw new AppError("conflict", `${file} exists. Give another name, or add --force.`);
  if (!existsSync(path.dirname(file)))
    throw new AppError("not_found", `There is no folder ${path.dirname(file)}.`);
  const { body } = await createApiClient(transport, { authorization: `Bearer ${token}` }).send(
    "/api/admin/backup",
  );
  const unfinished = `${file}.${process.pid}.partial`;
  try {
    // It holds recruitment ids and resume secrets.
    await pipeline(body ?? [], createWriteStream(unfinished, { mode: 0o600, flush: true }));
    const saved = await open(unfinished);
    const summary = await readBackup(saved).finally(() => saved.close());
    await rename(unfinished, file);
    return summary;
  } catch (error) {
    throw new AppError("unavailable", `No backup was saved to ${file}: ${messageOf(error)}`);
  } finally {
    await rm(unfinished, { force: true });
  }
}

export async function uploadBackup(
  { transport, token }: Server,
  file: string,
  replace = false,
): Promise<BackupSummary> {
  const found = await stat(file).catch(() => null);
  if (!found?.isFile()) throw new AppError("not_found", `There is no file ${file}.`);
  if (found.size > MAX_BACKUP_BYTES)
    throw new AppError("too_large", `${file} is over ${MAX_BACKUP_BYTES / 1e9} GB.`);
  const headers = { authorization: `Bearer ${token}` };
  // A server that refuses the token may hang up during the upload, which would hide the cause.
  await createApiClient(transport, headers).json("/api/admin/studies");
  const body = await openAsBlob(file, { type: "application/gzip" });
  const uploading = createApiClient((url, init) => transport(url, { ...init, body }), headers);
  return uploading.json(`/api/admin/restore?replace=${replace}`, { method: "POST" });
}

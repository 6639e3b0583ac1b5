import { decodeText } from "@/lib/base/input/text";
import { AppError } from "@/lib/base/shared/errors";
import type { FolderFile } from "../read-task";

export const MAX_IMPORT_BYTES = 10_000_000;

/** The text of a file of tasks, which may be compressed with gzip. */
export async function readImportText({ path, size, read }: FolderFile): Promise<string> {
  if (size > MAX_IMPORT_BYTES)
    throw new AppError("too_large", `${path} has ${size} bytes, and the limit is ${MAX_IMPORT_BYTES}.`);
  const bytes = await read();
  // By its first bytes, since some browsers unpack a download and keep its name.
  return decodeText(bytes[0] === 0x1f && bytes[1] === 0x8b ? await gunzip(path, bytes) : bytes, path);
}

async function gunzip(path: string, bytes: Uint8Array): Promise<ArrayBuffer> {
  let size = 0;
  const withinLimit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_IMPORT_BYTES) output.error(new RangeError());
      else output.enqueue(chunk);
    },
  });
  const unpacked = new Blob([new Uint8Array(bytes)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked.pipeThrough(withinLimit)).arrayBuffer().catch(() => {
    throw size > MAX_IMPORT_BYTES
      ? new AppError("too_large", `${path} is larger than ${MAX_IMPORT_BYTES / 1e6} MB when unpacked.`)
      : new AppError("invalid", `${path} is damaged, and cannot be unpacked.`);
  });
}

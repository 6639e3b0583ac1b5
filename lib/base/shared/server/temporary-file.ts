import { type FileHandle, mkdtemp, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";

const CHUNK_BYTES = 256_000;

/** An empty file to append to. It is deleted while open, so that not even a crash leaves it behind. */
export async function openTemporaryFile(): Promise<FileHandle> {
  const folder = await mkdtemp(path.join(tmpdir(), "interject-"));
  return open(path.join(folder, "file"), "a+").finally(() => rm(folder, { recursive: true }));
}

/** Reads from the start. Unlike a stream, it leaves the file open however it ends. */
export async function* bytesIn(file: FileHandle): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  for (let position = 0; ; ) {
    const { buffer, bytesRead } = await file.read(new Uint8Array(CHUNK_BYTES), 0, CHUNK_BYTES, position);
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}

import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import yazl from "yazl";
import type { Piece } from "../piece";
import { Spool } from "./spool";

/** Higher levels take several times as long for a few percent. */
const ENTRY = { compressionLevel: 3 };
/** Enough for more text to be made while another thread compresses. */
const BUFFER_BYTES = 1_000_000;

/**
 * A zip file of the pieces. The leading file streams as it is made, at the reader's pace, while the others wait
 * on disk. If making them fails, the zip never gets its directory, so no program opens it.
 */
export async function* zipPieces(
  pieces: AsyncIterable<Piece>,
  leadingFile: string,
): AsyncGenerator<Uint8Array> {
  const spool = await Spool.open();
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (error: Error): void => void output.destroy(error);
  const streamOf = (bytes: AsyncIterable<Buffer>): Readable =>
    Readable.from(bytes, { objectMode: false, highWaterMark: BUFFER_BYTES }).on("error", fail);

  async function* leadingBytes(): AsyncGenerator<Buffer> {
    for await (const piece of pieces) {
      if (piece.file === leadingFile) yield Buffer.from(piece.text);
      else await spool.add(piece);
    }
    for (const file of await spool.finish()) {
      zip.addReadStreamLazy(file, ENTRY, (supply) => {
        input = streamOf(spool.read(file));
        supply(null, input);
      });
    }
    zip.end();
  }

  let input = streamOf(leadingBytes());
  zip.on("error", fail);
  zip.addReadStream(input, leadingFile, ENTRY);
  try {
    yield* output;
  } finally {
    await finished(input.destroy()).catch(() => {});
    await spool.close();
  }
}

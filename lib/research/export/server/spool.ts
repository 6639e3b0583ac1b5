import type { FileHandle } from "node:fs/promises";
import { openTemporaryFile } from "@/lib/base/shared/server/temporary-file";
import type { Piece } from "../piece";

const WRITE_BYTES = 1_000_000;

/** Holds many files in one temporary file. */
export class Spool {
  private readonly parts = new Map<string, { position: number; length: number }[]>();
  private unwritten: Buffer[] = [];
  private size = 0;
  private written = 0;

  private constructor(private readonly handle: FileHandle) {}

  static async open(): Promise<Spool> {
    return new Spool(await openTemporaryFile());
  }

  async add({ file, text, encoding }: Piece): Promise<void> {
    const bytes = Buffer.from(text, encoding);
    const parts = this.parts.get(file) ?? [];
    const last = parts.at(-1);
    if (last && last.position + last.length === this.size && last.length < WRITE_BYTES)
      last.length += bytes.length;
    else parts.push({ position: this.size, length: bytes.length });
    this.parts.set(file, parts);
    this.unwritten.push(bytes);
    this.size += bytes.length;
    if (this.size - this.written > WRITE_BYTES) await this.flush();
  }

  /** Ends the adding, and names the files in the order that they began. */
  async finish(): Promise<string[]> {
    await this.flush();
    return [...this.parts.keys()];
  }

  async *read(file: string): AsyncGenerator<Buffer> {
    for (const { position, length } of this.parts.get(file) ?? []) {
      const { buffer, bytesRead } = await this.handle.read(Buffer.alloc(length), 0, length, position);
      if (bytesRead < length) throw new Error(`The temporary copy of ${file} was cut short`);
      yield buffer;
    }
  }

  close(): Promise<void> {
    return this.handle.close();
  }

  private async flush(): Promise<void> {
    await this.handle.appendFile(Buffer.concat(this.unwritten));
    this.unwritten = [];
    this.written = this.size;
  }
}

import { type FileHandle, mkdtemp, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Piece } from "../piece";

const WRITE_BYTES = 1_000_000;

/** Holds many files in one temporary file. It is deleted while open, so that not even a crash leaves it behind. */
export class Spool {
  private readonly parts = new Map<string, { position: number; length: number }[]>();
  private unwritten: Buffer[] = [];
  private size = 0;
  private written = 0;

  private constructor(private readonly handle: FileHandle) {}

  static async open(): Promise<Spool> {
    const folder = await mkdtemp(join(tmpdir(), "interject-export-"));
    const handle = await open(join(folder, "spool"), "a+").finally(() => rm(folder, { recursive: true }));
    return new Spool(handle);
  }

  async add({ file, text }: Piece): Promise<void> {
    const bytes = Buffer.from(text);
    const parts = this.parts.get(file) ?? [];
    parts.push({ position: this.size, length: bytes.length });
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

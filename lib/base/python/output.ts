import type { OutputChunk } from "./run-result";

export const MAX_OUTPUT_CHARACTERS = 50_000;
export const MAX_OUTPUT_CHUNKS = 2_000;

/** Adds text to a list of chunks, joining it to the last one if that is on the same channel. */
export function appendChunk(chunks: OutputChunk[], { channel, text }: OutputChunk): void {
  const last = chunks.at(-1);
  if (last?.channel === channel) last.text += text;
  else if (text !== "") chunks.push({ channel, text });
}

/** Counts a run's output against the cap. */
export class OutputCap {
  truncated = false;
  private characters = 0;
  private chunks = 0;
  private channel: OutputChunk["channel"] | undefined;

  /** The part of the chunk that fits. */
  admit({ channel, text }: OutputChunk): OutputChunk {
    if (channel !== this.channel) this.chunks += 1;
    this.channel = channel;
    const room =
      this.truncated || this.chunks > MAX_OUTPUT_CHUNKS ? 0 : MAX_OUTPUT_CHARACTERS - this.characters;
    this.characters += text.length;
    if (text.length <= room) return { channel, text };
    this.truncated = true;
    return { channel, text: text.slice(0, room).replace(/[\ud800-\udbff]$/, "") };
  }
}

import { appendChunk, OutputCap } from "../output";
import type { OutputChunk } from "../run-result";

const BATCH_MS = 40;

/** A run's output: capped, kept, and passed on at once at first and then in batches. */
export class Transcript {
  readonly chunks: OutputChunk[] = [];
  readonly cap = new OutputCap();
  private unsent: OutputChunk[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly onOutput: (chunk: OutputChunk) => void) {}

  add(chunk: OutputChunk): void {
    this.record(this.cap.admit(chunk));
    if (this.timer === undefined) this.sendBatch();
  }

  /** The traceback is shown even past the cap, and starts on a line of its own. */
  end(traceback: string): void {
    const midLine = this.chunks.at(-1)?.text.endsWith("\n") === false;
    if (traceback) this.record({ channel: "stderr", text: (midLine ? "\n" : "") + traceback });
    this.flush();
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const chunk of this.unsent.splice(0)) this.onOutput(chunk);
  }

  private record(chunk: OutputChunk): void {
    appendChunk(this.chunks, chunk);
    appendChunk(this.unsent, chunk);
  }

  private sendBatch(): void {
    const wasEmpty = this.unsent.length === 0;
    this.flush();
    if (!wasEmpty) this.timer = setTimeout(() => this.sendBatch(), BATCH_MS);
  }
}

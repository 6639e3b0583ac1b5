import { AppError } from "./errors";

/** Splits at LF alone, since JSON may hold other line separators. Text after the last LF is unfinished, and dropped. */
export async function* linesOf(
  bytes: ReadableStream<BufferSource> | null,
  maxCharacters = Number.POSITIVE_INFINITY,
): AsyncGenerator<string> {
  const reader = bytes?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  try {
    for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
      const lines = chunk.value.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      if (unfinished.length > maxCharacters) {
        throw new AppError("too_large", `A line is longer than ${maxCharacters} characters.`);
      }
      yield* lines;
    }
  } finally {
    await reader?.cancel().catch(() => {});
  }
}

/** Sends each value as it is written. The signal fires when the client hangs up. `produce` handles its own errors. */
export function jsonLinesResponse<Line>(
  produce: (write: (line: Line) => void, signal: AbortSignal) => Promise<void>,
): Response {
  const left = new AbortController();
  const encoder = new TextEncoder();
  const stream = new ReadableStream<Uint8Array>({
    start(controller) {
      const write = (line: Line): void => {
        if (!left.signal.aborted) controller.enqueue(encoder.encode(`${JSON.stringify(line)}\n`));
      };
      void produce(write, left.signal).then(() => left.signal.aborted || controller.close());
    },
    cancel: () => left.abort(),
  });
  // The last two keep compression and nginx from holding lines back.
  const headers = {
    "content-type": "application/x-ndjson; charset=utf-8",
    "cache-control": "no-store, no-transform",
    "x-accel-buffering": "no",
  };
  return new Response(stream, { headers });
}

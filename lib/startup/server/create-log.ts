import pino, { type DestinationStream, type Logger } from "pino";

/** JSON lines on stderr. An error's message may quote a query's values, so only its last line's start is kept. */
export function createLog(
  level: string,
  destination: DestinationStream = pino.destination({ dest: 2, sync: true }),
): Logger {
  const err = (error: Error & { code?: string }): object => ({
    type: error.name,
    code: error.code,
    message: error.message?.trim().split("\n").at(-1)?.slice(0, 300),
    at: error.stack
      ?.split("\n")
      .filter((line) => /^\s+at /.test(line))
      .slice(0, 5)
      .map((line) => line.trim()),
  });
  return pino({ level, serializers: { err }, timestamp: pino.stdTimeFunctions.isoTime }, destination);
}

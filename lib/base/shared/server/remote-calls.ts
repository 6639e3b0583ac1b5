import type { MessagePort } from "node:worker_threads";

type Methods = Record<string, (...args: never[]) => unknown>;
type Failure = Pick<Error, "name" | "message" | "stack" | "cause"> & { code?: unknown; details?: unknown };
type Reply = { id: number; value: unknown } | { id: number; failure: Failure };

export type RemoteCall<Served extends Methods> = <Name extends keyof Served>(
  name: Name,
  args: Parameters<Served[Name]>,
  transfer?: Parameters<MessagePort["postMessage"]>[1],
) => Promise<Awaited<ReturnType<Served[Name]>>>;

/** Answers the calls that `callsOver` makes from another thread. */
export function answerCalls(port: MessagePort, methods: Methods): void {
  port.on("message", async ({ id, name, args }: { id: number; name: string; args: never[] }) => {
    try {
      port.postMessage({ id, value: await methods[name]?.(...args) } satisfies Reply);
    } catch (error) {
      // Copying an error between threads would drop its name and its other fields.
      const { name, message, stack, cause, code, details } = Object(error) as Failure;
      port.postMessage({ id, failure: { name, message, stack, cause, code, details } } satisfies Reply);
    }
  });
}

/** Once the port closes, as it does when the other thread ends, every call fails with `whyClosed`. */
export function callsOver<Served extends Methods>(
  port: MessagePort,
  whyClosed: () => Error,
): RemoteCall<Served> {
  const waiting = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
  let nextId = 0;
  let closed = false;
  port.on("message", (reply: Reply) => {
    const caller = waiting.get(reply.id);
    waiting.delete(reply.id);
    if ("failure" in reply) caller?.reject(Object.assign(new Error(), reply.failure));
    else caller?.resolve(reply.value as never);
  });
  port.on("close", () => {
    closed = true;
    for (const caller of waiting.values()) caller.reject(whyClosed());
  });
  return (name, args, transfer) =>
    new Promise<never>((resolve, reject) => {
      if (closed) throw whyClosed();
      const id = nextId++;
      port.postMessage({ id, name, args }, transfer);
      waiting.set(id, { resolve, reject });
    });
}

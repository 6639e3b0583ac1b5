import { readFileSync } from "node:fs";
import { messageOf } from "@/lib/base/shared/errors";
import { startInterpreter } from "../../interpreter/start-interpreter";
import { confineProcess } from "./confine";
import { createJobs } from "./jobs";
import type { Reply, Request } from "./protocol";
import { Sandbox } from "./sandbox";

/** WebAssembly memory never shrinks, so a child that a submission has swollen by this much is replaced. */
const MAX_GROWTH_BYTES = 128 * 2 ** 20;
const STACK_RESERVE_BYTES = 400_000;
const PROGRESS_INTERVAL_MS = 1000;

const send = (reply: Reply): void => void process.send?.(reply);

const parent = process.ppid;
let lastProgress = 0;

/** A job never yields to events, so this is also where a busy child notices that its parent has gone. */
function reportProgress(): void {
  if (process.ppid !== parent) process.exit();
  if (Date.now() - lastProgress < PROGRESS_INTERVAL_MS) return;
  lastProgress = Date.now();
  send({ type: "working" });
}

async function start(): Promise<(request: Request) => Reply> {
  const [runtime = "", stdlib = "", image = "", ...packages] = process.argv.slice(2);
  const python = await startInterpreter({
    runtime,
    stdlib,
    image: readFileSync(runtime + image),
    packages,
    harness: ["grade", "review", "split", "top_level"],
    stackReserveBytes: STACK_RESERVE_BYTES,
  });
  const jobs = createJobs(new Sandbox(python, reportProgress));
  // Unpacking leaves a great deal behind, and an idle process would never collect it.
  globalThis.gc?.();
  const largest = python.memoryBytes() + MAX_GROWTH_BYTES;
  return ({ name, input }) => {
    const output = jobs[name](input as never);
    return { type: "done", output, spent: python.memoryBytes() > largest };
  };
}

confineProcess();
// The channel closes when the parent ends, however it ends.
process.on("disconnect", () => process.exit());
const started = start();
started.catch(() => {});
process.on("message", (request: Request) => {
  started
    .then((handle) => handle(request))
    .then(send, (error) => send({ type: "failed", message: messageOf(error) }));
});

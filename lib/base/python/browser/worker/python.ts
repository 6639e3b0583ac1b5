import { messageOf } from "@/lib/base/shared/errors";
import { startInterpreter } from "../../interpreter/start-interpreter";
import { modulesBeyond } from "../../packages";
import type { RunRequest, Setup, WorkerReply } from "./protocol";
import { runProgram } from "./run-program";

/** Of the 500 kB or so that Chrome gives a worker. */
const STACK_RESERVE_BYTES = 80_000;

async function serve({ port, runtime, stdlib, image, packages, files }: Setup): Promise<void> {
  const reply = (message: WorkerReply): void => port.postMessage(message);
  // Pyodide's loader gets its files from memory, and nothing in this worker can make a request.
  globalThis.fetch = async (url) =>
    new Response(files.get(String(url)), {
      status: files.has(String(url)) ? 200 : 404,
      headers: { "content-type": "application/wasm" },
    });
  try {
    // Pyodide would wait for ever on a file that a proxy or a login page had replaced.
    if (!WebAssembly.validate(files.get(`${runtime}pyodide.asm.wasm`) ?? new ArrayBuffer())) {
      throw new Error("Python's download is damaged, or this browser is too old for it.");
    }
    const python = await startInterpreter({
      runtime,
      stdlib,
      image: new Uint8Array(image),
      packages,
      harness: ["run"],
      stackReserveBytes: STACK_RESERVE_BYTES,
    });
    const catalogue = await (await fetch(`${runtime}pyodide-lock.json`)).json();
    files.clear();
    port.onmessage = ({ data: request }: MessageEvent<RunRequest>) => {
      const hidden = modulesBeyond(catalogue, packages, request.packages ?? packages);
      const ending = runProgram(python, { ...request, hidden }, (chunks) =>
        reply({ type: "output", chunks }),
      );
      reply({ type: "ended", ...ending });
      python.reset();
    };
    reply({ type: "ready" });
  } catch (error) {
    reply({ type: "failed", message: messageOf(error) });
  }
}

addEventListener("message", ({ data }: MessageEvent<Setup>) => void serve(data), { once: true });

import { readFileSync } from "node:fs";
import type { App } from "@/e2e/support/app";

export interface Cost {
  seconds: number;
  serverSeconds: number;
  /** The command's peak, and the server's growth while it ran. */
  megabytes: number;
  serverMegabytes: number;
}

/** Linux only. A process that has just ended has none. */
function residentMegabytes(pid: number | undefined): number {
  try {
    return (
      (Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) * 1024) / 1e6
    );
  } catch {
    return 0;
  }
}

/** Of the server so far. Unlike elapsed time, it says little about what else the machine is doing. */
function processorSeconds(pid: number | undefined): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11) ?? [];
  return (Number(user) + Number(system)) / 100;
}

export async function timed(app: App, ...command: string[]): Promise<Cost> {
  const resting = residentMegabytes(app.pid());
  if (resting === 0) throw new Error("This benchmark reads memory use from /proc, which this system lacks.");
  const usedBefore = processorSeconds(app.pid());
  const startedAt = performance.now();
  const running = app.cli(...command);
  let [megabytes, serverMegabytes] = [0, 0];
  const sampler = setInterval(() => {
    const growth = Math.max(0, residentMegabytes(app.pid()) - resting);
    serverMegabytes = Math.max(serverMegabytes, growth);
    megabytes = Math.max(megabytes, residentMegabytes(running.child.pid) + growth);
  }, 50);
  await running.finally(() => clearInterval(sampler));
  return {
    seconds: (performance.now() - startedAt) / 1000,
    serverSeconds: processorSeconds(app.pid()) - usedBefore,
    megabytes,
    serverMegabytes,
  };
}

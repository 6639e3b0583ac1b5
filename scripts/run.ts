import { spawn } from "node:child_process";
import { once } from "node:events";

const QUIET_TOOLS = { CHECKPOINT_DISABLE: "1", NEXT_TELEMETRY_DISABLED: "1" };

/** Runs a dependency's command, and ends this process if it fails. A quiet one shows its output only then. */
export async function runTool(
  script: string,
  args: string[],
  { env = {}, quiet = false }: { env?: Record<string, string>; quiet?: boolean } = {},
): Promise<void> {
  const child = spawn(process.execPath, [`node_modules/${script}`, ...args], {
    stdio: quiet ? ["ignore", "pipe", "pipe"] : "inherit",
    env: { ...process.env, ...QUIET_TOOLS, ...env },
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk) => (output += chunk));
  const [status] = await once(child, "close");
  if (status === 0) return;
  console.error(output);
  process.exit(status ?? 1);
}

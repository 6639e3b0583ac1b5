import type { Command } from "commander";

export function registerInstallPackages(program: Command): void {
  program
    .command("install-packages")
    .description("download Python packages for tasks from Pyodide's distribution")
    .argument("<name...>", "packages that Pyodide offers, such as scipy")
    .action(async (names: string[]) => {
      const { distribution, installPackages } = await import("@/lib/base/python/server/install-packages");
      const { readRuntime } = await import("@/lib/base/python/server/runtime");
      const runtime = readRuntime();
      const download = distribution(runtime.pyodideVersion);
      const added = await installPackages(runtime, names, (wheel) => {
        console.error(`Downloading ${wheel.file}`);
        return download(wheel);
      });
      console.log(
        added.length > 0
          ? `Installed ${added.join(", ")}. Restart the server to use them.`
          : "Already installed.",
      );
    });
}

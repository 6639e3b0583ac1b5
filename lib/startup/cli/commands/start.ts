import { setFlagsFromString } from "node:v8";
import { type Command, Option } from "commander";
import { DEFAULT_DATA_FOLDER, DEFAULT_PORT } from "@/lib/startup/server/data-folder";
import type { App, StartOptions } from "@/lib/startup/server/start-app";
import { wholeNumber } from "../shared/options";

export function registerStart(program: Command): void {
  program
    .command("start")
    .description("migrate the database, and serve studies and the console")
    .option("--port <n>", "the port; 0 picks a free one", wholeNumber(0, 65_535), DEFAULT_PORT)
    .option(
      "--host <host>",
      "the address to listen on; 0.0.0.0 allows connections from other machines",
      "127.0.0.1",
    )
    .option(
      "--data <dir>",
      "the folder for the embedded database and the console's token",
      DEFAULT_DATA_FOLDER,
    )
    .addOption(new Option("--dev", "compile pages as they change").default(false).hideHelp())
    .action(start);
}

async function start(options: StartOptions): Promise<void> {
  Object.assign(process.env, {
    NODE_ENV: options.dev ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
  });
  // Where memory is plentiful, V8 lets garbage grow to four times the live heap, as it does during an export.
  setFlagsFromString("--heap-growing-percent=50");
  const { startApp } = await import("@/lib/startup/server/start-app");
  const app = await startApp(options);
  const signalled = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, resolve);
  });
  console.log(await greeting(app, options.data));
  await signalled;
  await app.stop();
  // Next leaves handles open.
  process.exit(0);
}

async function greeting({ url, services }: App, data: string): Promise<string> {
  const { env, adminToken, embedded } = services;
  // Output that is not a terminal is probably a log, which must hold no secret.
  const tokenPlace = env.INTERJECT_ADMIN_TOKEN ? "INTERJECT_ADMIN_TOKEN" : `${data}/admin-token`;
  const signIn = process.stdout.isTTY
    ? `#token=${encodeURIComponent(adminToken)}`
    : `  (its token is in ${tokenPlace})`;
  const { usesRehearsal } = await import("@/lib/participant/models/server/endpoint");
  const { modelSchema } = await import("@/lib/definitions/study/schema/model");
  return [
    `Interject is serving ${url}`,
    "",
    `  Study     ${url}/s/need-help`,
    `  Tour      ${url}/s/demo`,
    `  Console   ${url}/admin${signIn}`,
    "",
    `  Database  ${embedded ? `embedded, in ${data}` : "Postgres, from DATABASE_URL"}`,
    `  Model     ${usesRehearsal(modelSchema.parse({}), env) ? "the rehearsal model; set OPENAI_API_KEY or OPENAI_BASE_URL for a real one" : "from the environment"}`,
    "",
  ].join("\n");
}

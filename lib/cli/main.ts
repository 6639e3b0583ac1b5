import { loadSettingsFile } from "@/lib/app/settings-file";
import { messageOf } from "@/lib/errors";
import { createProgram } from "./program";

try {
  loadSettingsFile(".env", process.env);
  await createProgram().parseAsync();
} catch (error) {
  console.error(process.env.INTERJECT_DEBUG ? error : `interject: ${messageOf(error)}`);
  process.exitCode = 1;
}

import { existsSync, readdirSync } from "node:fs";

/** The ids of the bundled tasks of format 1. */
export const ONE_FILE_TASKS = readdirSync("tasks").filter((id) => existsSync(`tasks/${id}/solution.py`));

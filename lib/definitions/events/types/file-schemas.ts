import { z } from "zod";
import { pathSchema } from "@/lib/base/input/path-schema";
import { LIMITS } from "@/lib/base/shared/limits";

/** The file that an event of a project is about. A one-file task leaves it out. */
export const inFileSchema = pathSchema.optional().describe("The file, in a project.");

export const textSchema = z.string().max(LIMITS.codeCharacters);

export const filesSchema = z
  .record(pathSchema, textSchema)
  .refine(
    (files) => Object.keys(files).length <= LIMITS.projectFiles,
    `has more than ${LIMITS.projectFiles} files`,
  );

/** A one-file task's text, or a project's editable files. */
export const codeSchema = z.union([textSchema, filesSchema]);

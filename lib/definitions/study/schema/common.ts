import { z } from "zod";

export const idSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]{0,63}$/i, "use letters, digits, - and _, at most 64 of them");

/** YAML reads a bare 2024 as a number, and people mean the text. */
export const labelSchema = z.union([z.string().trim().min(1).max(500), z.number().transform(String)]);

export const markdownSchema = z.string().max(50_000).meta({ multiline: true });

import { z } from "zod";
import { readWith, type ToolRequest } from "@/lib/participant/assistant/agent/read-tools";
import type { Tree } from "@/lib/participant/assistant/agent/tree";
import { isSourceFile } from "./fix-rules";

export const toolRequestSchema = z.discriminatedUnion("tool", [
  z.object({ tool: z.literal("read"), path: z.string(), line: z.int().default(1) }),
  z.object({ tool: z.literal("search"), text: z.string() }),
  z.object({ tool: z.literal("list"), path: z.string().default("") }),
]);

/** Answers in about `limit` characters at most. */
export function runTool(tree: Tree, request: ToolRequest, limit: number): string {
  return readWith(tree, request, { limit, isSourceFile });
}

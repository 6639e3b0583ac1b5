import { z } from "zod";
import { readingTools, readWith, type ToolRequest } from "@/lib/participant/assistant/agent/read-tools";
import type { Tools } from "@/lib/participant/assistant/agent/tool-loop";
import type { Tree } from "@/lib/participant/assistant/agent/tree";
import { isSourceFile } from "./fix-rules";

export const toolRequestSchema = z.discriminatedUnion("tool", [
  z.object({ tool: z.literal("read"), path: z.string(), line: z.int().default(1) }),
  z.object({ tool: z.literal("search"), text: z.string() }),
  z.object({ tool: z.literal("list"), path: z.string().default("") }),
]);

export function goalTools(tree: Tree, limit: number): Tools {
  return readingTools(() => tree, { limit, isSourceFile });
}

/** Answers in about `limit` characters at most. */
export function runTool(tree: Tree, request: ToolRequest, limit: number): string {
  return readWith(tree, request, { limit, isSourceFile });
}

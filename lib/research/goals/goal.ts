import { z } from "zod";

const commitSchema = z
  .string()
  .trim()
  .regex(/^[0-9a-f]{7,64}$/i, "Give a commit's hash, of 7 or more digits");

const bugSchema = z.object({
  summary: z.string().trim().min(1).max(1000),
  details: z.string().max(4000).optional().describe("More of the issue or commit message, for the judge."),
  commits: z.array(commitSchema).max(1000),
});
export type Bug = z.infer<typeof bugSchema>;

export const goalSchema = z.object({
  title: z.string().trim().min(1).max(1000).describe("All that the agent is told."),
  base: commitSchema.describe("A commit that precedes every fix."),
  bugs: z.array(bugSchema).min(1).max(100),
});
export type Goal = z.infer<typeof goalSchema>;

export const goalFileSchema = z.object({
  repository: z.string().optional().describe("Absolute, or relative to this file."),
  goals: z.array(goalSchema).max(10_000),
});

export interface Commit {
  hash: string;
  parents: string[];
  /** When it was committed, in seconds since 1970. */
  time: number;
  subject: string;
  body: string;
  files: string[];
}

/** A bug as mining sees it, with what places it in time and in the code. */
export interface FixedBug {
  summary: string;
  details: string;
  commits: Commit[];
  /** The source files that its commits changed. */
  files: string[];
  start: number;
  end: number;
}

export const DAY = 86_400;

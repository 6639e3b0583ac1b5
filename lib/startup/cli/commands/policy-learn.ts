import { type Command, InvalidArgumentError } from "commander";
import type { LearnOptions } from "@/lib/research/policy-learn/learn-policy";
import { printJson } from "../shared/options";

export function registerPolicyLearn(policy: Command): void {
  policy
    .command("learn")
    .description("propose which triggers to keep, and at what rate, from a trial with randomised moments")
    .argument("<export>", "the trial's export, as a folder or a .zip")
    .option("--condition <id>", "use this condition's moments only")
    .option(
      "--min-gain <points>",
      "the least gain in score that is worth an interruption (default: 0)",
      points,
    )
    .option("--json", "print the result as JSON")
    .action(async (path: string, { json, ...options }: LearnOptions & { json?: boolean }) => {
      const { readExport } = await import("@/lib/research/analysis/server/read-export");
      const { learnPolicy } = await import("@/lib/research/policy-learn/learn-policy");
      const { learnedText } = await import("@/lib/research/policy-learn/learned-text");
      const learned = learnPolicy(await readExport(path), options);
      if (json) printJson(learned);
      else console.log(learnedText(learned));
    });
}

function points(value: string): number {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(value.trim()) || Number(value) > 100)
    throw new InvalidArgumentError("Give percentage points from 0 to 100, such as 0.5.");
  return Number(value);
}

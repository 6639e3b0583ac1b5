import { type Command, Option } from "commander";
import { LABELLERS, type Labeller } from "@/lib/research/policy-eval/trace";
import { printJson, wholeNumber } from "../shared/options";
import { registerPolicyLearn } from "./policy-learn";

interface EvalOptions {
  study?: string;
  labels?: Labeller;
  latency: number;
  tune: boolean;
  json?: boolean;
}

export function registerPolicy(program: Command): void {
  const policy = program.command("policy").description("work with timing policies");
  policy
    .command("eval")
    .description("score timing policies on recorded work")
    .argument("<traces>", "an export or a ProgSnap2 data set, as a folder or a .zip")
    .option(
      "--study <file>",
      "score this study file's conditions (default: suggest, persistent and situation-aware)",
    )
    .addOption(
      new Option(
        "--labels <whose>",
        "labels from the replay, or answers given in the moment (default: the first that an export has)",
      ).choices(LABELLERS),
    )
    .option("--latency <seconds>", "how long the model would take to answer", wholeNumber(0, 600), 3)
    .option("--no-tune", "score situation-aware conditions only as they are written")
    .option("--json", "print the report as JSON")
    .action(async (traces: string, { study, labels, latency, tune, json }: EvalOptions) => {
      const { evaluateTraces } = await import("@/lib/research/policy-eval/server/evaluate-traces");
      const { reportText } = await import("@/lib/research/policy-eval/report-text");
      const report = await evaluateTraces(traces, {
        study,
        labels,
        tune,
        latencyMs: latency * 1000,
        progress: console.error,
      });
      if (json) printJson(report);
      else console.log(reportText(report));
    });
  registerPolicyLearn(policy);
}

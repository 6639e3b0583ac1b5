import { charactersIn, filesOf } from "@/lib/definitions/files/files";
import type { Assistant } from "@/lib/definitions/study/schema/condition";
import type { Study } from "@/lib/definitions/study/schema/study";
import type { Task } from "@/lib/definitions/tasks/task";
import type { PromptMessage } from "@/lib/participant/models/message";
import { estimateTokenCount } from "@/lib/participant/models/token-count";
import { batchMessages, chatMessages, completionMessages, previewMessages } from "./build-messages";
import { allowedContext, type PromptContext } from "./context";

/** Guesses about a participant, on the generous side. docs/models.md lists them. */
const ASSUMED = {
  messagesPerMinute: 0.3,
  previewsPerMinute: 0.3,
  completionsPerMinute: 4,
  /** The share of the time in which the assistant is free to speak. */
  idleShare: 0.6,
  secondsPerCall: 5,
  chatTokens: 1000,
  replyTokens: 350,
  cardTokens: 150,
  completionTokens: 40,
  stepsPerTurn: 8,
  /** What the steps before it add to the prompt of an average step. */
  stepTokens: 5000,
};

export interface Usage {
  calls: number;
  tokens: number;
}

type TaskText = Pick<Task, "statement" | "starter" | "solution" | "project">;

/** For one participant: the mean over the arms, and each arm's own. */
export function estimateTokens(
  study: Study,
  tasks: Record<string, TaskText>,
): Usage & { arms: Record<string, Usage> } {
  const use = (conditions: string[], minutes: number): Usage => {
    const rates = conditions.flatMap((condition) =>
      Object.values(tasks).map((task) => perMinute(study, study.conditions[condition]?.assistant, task)),
    );
    return total(rates, minutes / rates.length);
  };
  const arms = Object.entries(study.arms).map(([id, { conditions }]) => {
    const byPeriod = study.periods.map(({ minutes = 0, condition, taskConditions }) => {
      const own = condition ? [condition] : conditions;
      return total(
        [own, ...Object.values(taskConditions).map((other) => [other])].map((ids) => use(ids, minutes)),
      );
    });
    return [id, total(byPeriod, 1, Math.round)] as const;
  });
  const each = arms.map(([, usage]) => usage);
  return { ...total(each, 1 / each.length, Math.round), arms: Object.fromEntries(arms) };
}

function perMinute(study: Study, assistant: Assistant | undefined, task: TaskText): Usage {
  if (!assistant) return { calls: 0, tokens: 0 };
  const setup = { assistant, prompts: study.prompts, task: { packages: [], notes: task.project?.notes } };
  const [starter, solution] = [filesOf(task.starter), filesOf(task.solution)];
  const files = charactersIn(solution) > charactersIn(starter) ? solution : starter;
  const [path, code = ""] = Object.entries(files).sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
  const project = task.project && { starter, readOnly: task.project.readOnly };
  const context = (purpose: "chat" | "suggest" | "autocomplete"): PromptContext =>
    allowedContext(
      purpose,
      assistant,
      { code, path, files, chat: [], accepted: [], deleted: [] },
      task.statement,
      project,
    );
  const use = (calls: number, messages: PromptMessage[], more: number): Usage => ({
    calls,
    tokens: calls * (estimateTokenCount(...messages.map(({ content }) => content)) + more),
  });
  const { chat, suggestions, preview, autocomplete, agent } = assistant;
  const steps = Math.min(ASSUMED.stepsPerTurn, agent?.maxSteps ?? 1);
  const batchSteps = agent?.initiative === "proactive" ? steps : 1;
  const history = chat.enabled ? ASSUMED.chatTokens : 0;
  const batches = suggestions
    ? (60 * ASSUMED.idleShare) / (suggestions.cooldownSeconds + ASSUMED.secondsPerCall * batchSteps)
    : 0;
  return total([
    use(
      chat.enabled ? ASSUMED.messagesPerMinute * steps : 0,
      chatMessages(setup, context("chat")),
      history + ASSUMED.replyTokens + (agent ? ASSUMED.stepTokens : 0),
    ),
    use(
      batches * batchSteps,
      batchMessages(setup, "suggest", context("suggest")),
      history + (suggestions?.count ?? 0) * ASSUMED.cardTokens + (batchSteps > 1 ? ASSUMED.stepTokens : 0),
    ),
    use(
      preview ? ASSUMED.previewsPerMinute : 0,
      previewMessages(setup, code, "", context("suggest").project),
      ASSUMED.cardTokens + estimateTokenCount(code),
    ),
    use(
      autocomplete ? ASSUMED.completionsPerMinute : 0,
      completionMessages(setup, context("autocomplete")),
      ASSUMED.completionTokens,
    ),
  ]);
}

function total(parts: Usage[], factor = 1, round = (value: number): number => value): Usage {
  const sum = (key: keyof Usage): number => round(parts.reduce((so, part) => so + part[key] * factor, 0));
  return { calls: sum("calls"), tokens: sum("tokens") };
}

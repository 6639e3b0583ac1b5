import type { Assistant } from "@/lib/definitions/study/schema/condition";
import type { Prompts } from "@/lib/definitions/study/schema/prompts";
import type { ModelQuestion } from "./ask-model";
import { batchQuestion } from "./make-batch";
import { completionQuestion } from "./make-completion";
import { previewQuestion } from "./make-preview";
import { chatQuestion } from "./stream-chat";
import { agentQuestion } from "./take-agent-step";

export type SampleQuestion = ModelQuestion<{ outcome: string }>;

const CODE = "def mean(numbers):\n    return sum(numbers) / len(numbers)\n\n\nprint(mean([]))\n";
const TASK = { packages: [], statement: "Write mean(numbers). It returns 0 for an empty list." };
const SITUATION = {
  attempt: "sample",
  reference: "sample",
  code: CODE,
  cursor: { offset: CODE.length, length: 0 },
  chat: [],
  accepted: [],
  deleted: [],
};
const FAILED_RUN = {
  outcome: "error" as const,
  output: [{ channel: "stderr" as const, text: "ZeroDivisionError: division by zero\n" }],
  error: { type: "ZeroDivisionError", message: "division by zero", line: 2 },
};

/** One question for each kind of call that this assistant makes, built as a participant's would be. */
export function sampleQuestions(assistant: Assistant, prompts: Prompts): SampleQuestion[] {
  const setup = { assistant, prompts, task: TASK, reference: "sample" };
  const { chat, suggestions, preview, autocomplete, agent } = assistant;
  const questions: SampleQuestion[] = [];
  if (agent) {
    const message = {
      id: "sample",
      role: "user" as const,
      text: "Use your tools to find the bug in main.py.",
    };
    const step = agentQuestion(setup, { ...SITUATION, chat: [message], phase: "work", steps: [] }, () => {});
    // An agent that calls no tool here is of no use.
    questions.push({ ...step, read: (_text, more) => ({ outcome: more?.calls.length ? "ok" : "unparsed" }) });
  } else if (chat.enabled) {
    const message = { id: "sample", role: "user" as const, text: "How do I test whether a list is empty?" };
    questions.push(chatQuestion(setup, { ...SITUATION, chat: [message] }, () => {}));
  }
  if (suggestions && agent?.initiative !== "proactive") {
    const { policy, situation, triggers, onRequest } = suggestions;
    const afterError = { ...SITUATION, run: FAILED_RUN, trigger: "error" as const };
    if (policy === "situation-aware") {
      questions.push(batchQuestion(setup, { ...afterError, action: situation.actions[0] }));
    }
    const isTimer = policy !== "situation-aware";
    if (onRequest || (isTimer && triggers.some((trigger) => trigger !== "error"))) {
      questions.push(batchQuestion(setup, { ...SITUATION, trigger: "idle" }));
    }
    if (isTimer && triggers.includes("error")) questions.push(batchQuestion(setup, afterError));
  }
  if (preview) {
    const text = "Handle an empty list first:\n\n```python\nif not numbers:\n    return 0\n```";
    questions.push(previewQuestion(setup, { ...SITUATION, text }));
  }
  if (autocomplete) questions.push(completionQuestion(setup, SITUATION));
  return questions;
}

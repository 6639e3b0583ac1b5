// What is said depends only on what the participant has done, so a request that is overtaken uses nothing up.
import type { Script } from "@/lib/definitions/tasks/script";
import type {
  ChatRequest,
  CompleteRequest,
  CompleteResponse,
  SuggestRequest,
  SuggestResponse,
} from "../requests";
import type { ModelQuestion } from "./ask-model";
import type { QuestionSetup } from "./open-assistant";

type Scripted<Answer> = ModelQuestion<Answer>["scripted"];

function scriptFor<Feature extends keyof Script>(
  { assistant, task }: QuestionSetup,
  feature: Feature,
): Script[Feature] {
  return assistant.scripted?.includes(feature) ? task.script?.[feature] : undefined;
}

/** The nth message gets the nth reply, and the last reply repeats. */
export function scriptedChat(open: QuestionSetup, { chat }: ChatRequest): Scripted<{ outcome: "ok" }> {
  const replies = scriptFor(open, "chat");
  const text = replies?.[chat.filter(({ role }) => role === "user").length - 1] ?? replies?.at(-1);
  return text === undefined ? undefined : { text, answer: { outcome: "ok" } };
}

/** The first cards that the participant has neither accepted nor deleted. */
export function scriptedBatch(
  open: QuestionSetup,
  { accepted, deleted }: SuggestRequest,
): Scripted<SuggestResponse> {
  const handled = [...accepted, ...deleted].map(({ title }) => title);
  const suggestions = scriptFor(open, "suggestions")
    ?.filter(({ title }) => !handled.includes(title))
    .slice(0, open.assistant.suggestions?.count)
    .map(({ code = null, ...card }, index) => ({
      ...card,
      code,
      id: `${open.reference}-${index + 1}`,
      evidence: [],
    }));
  return (
    suggestions && {
      text: JSON.stringify(suggestions),
      answer: { outcome: "ok", suggestions, ungrounded: [] },
    }
  );
}

/** The first completion whose cue comes just before the cursor. */
export function scriptedCompletion(
  open: QuestionSetup,
  { code, cursor }: CompleteRequest,
): Scripted<CompleteResponse> {
  const completions = scriptFor(open, "autocomplete");
  const before = code.slice(0, cursor.offset).trimEnd();
  const text = completions?.find(({ after }) => before.endsWith(after.trim()))?.text ?? "";
  return completions && { text, answer: { outcome: "ok", text } };
}

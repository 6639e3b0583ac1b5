import { createHmac, randomUUID } from "node:crypto";
import type { Prisma } from "@/lib/base/db/database";
import { toJson } from "@/lib/base/db/json";
import type { Services } from "@/lib/base/services/services";
import { messageOf } from "@/lib/base/shared/errors";
import { withDefaultModel } from "@/lib/definitions/study/schema/model";
import { appendServerEvents } from "@/lib/participant/log/server/append-server-events";
import type { PromptMessage } from "@/lib/participant/models/message";
import { FAILURES, type Failure, type Outcome, type Purpose } from "@/lib/participant/models/outcome";
import { type Endpoint, resolveEndpoint } from "@/lib/participant/models/server/endpoint";
import { estimateTokenCount } from "@/lib/participant/models/token-count";
import { participantNow } from "@/lib/participant/progress/server/participant-now";
import { reserveCall } from "./budget";
import { callModel, type ModelReply, type ModelRequest } from "./call-model";
import type { OpenAssistant } from "./open-assistant";
import { noteReasoning } from "./unmarked-reasoning";

/** Held against the caps during a call whose reply has no limit of its own. */
const ASSUMED_REPLY_TOKENS = 1000;

export interface ModelQuestion<Answer>
  extends Pick<ModelRequest, "messages" | "format" | "tools" | "context" | "rehearse" | "onText"> {
  purpose: Purpose;
  /** Turns a whole reply into the answer. If its outcome is a failure, the call is logged as one. */
  read(text: string, more?: Pick<ModelReply, "calls" | "reasoning">): Answer;
  /** The answer from the task's script, if the condition uses that. No model is called then. */
  scripted?: { text: string; answer: Answer };
}

type Row = Omit<Prisma.ModelCallCreateManyInput, "outcome">;

/** Makes one call for a participant: within the caps, and on the record whether or not it works. */
export async function askModel<Answer extends { outcome: string }>(
  services: Services,
  open: OpenAssistant,
  { read, scripted, ...question }: ModelQuestion<Answer>,
): Promise<Answer | { outcome: Failure }> {
  const { participant, signal } = open;
  const model = withDefaultModel(open.assistant.model);
  const row: Row = {
    id: randomUUID(),
    participantId: participant.id,
    attemptId: open.attemptId,
    purpose: question.purpose,
    reference: open.reference,
    model: model.name,
    rehearsal: false,
    messagesJson: toJson([]),
    tries: 0,
    startedAt: new Date(participantNow(services, participant)),
  };
  const refuse = async (outcome: Failure, reason: string): Promise<{ outcome: Failure }> => {
    await finish(services, open, row, { outcome, errorJson: toJson(reason) });
    return { outcome };
  };

  if (scripted) {
    question.onText?.(scripted.text);
    await finish(
      services,
      open,
      { ...row, model: "scripted" },
      { outcome: "ok", replyJson: toJson(scripted.text) },
    );
    return scripted.answer;
  }

  let endpoint: Endpoint;
  try {
    endpoint = participant.rehearsalOnly ? "rehearsal" : resolveEndpoint(model, services.env);
  } catch (error) {
    return refuse("not_configured", messageOf(error));
  }
  const rehearsal = endpoint === "rehearsal";
  if (rehearsal && participant.mode === "live") {
    return refuse(
      "not_configured",
      "No model is connected. The rehearsal model is never used for live participants.",
    );
  }

  // Shortening a text can halve an emoji, and providers refuse the JSON that this makes.
  const messages = question.messages.map((message) => ({
    ...message,
    content: message.content.toWellFormed(),
  }));
  const promptTokens = estimateTokenCount(...messages.flatMap(textsOf));
  const tokens = promptTokens + (model.maxCompletionTokens ?? model.maxTokens ?? ASSUMED_REPLY_TOKENS);
  const reservation = await reserveCall(services, open, { tokens, free: rehearsal });
  if (typeof reservation === "string") return refuse("capped", reservation);

  const sent = { ...row, rehearsal, messagesJson: toJson(messages) };
  await services.db.modelCall.create({ data: { ...sent, outcome: "pending" } });
  if (rehearsal && !participant.rehearsal) {
    const data = { rehearsal, revision: { increment: 1 } };
    await services.db.participant.updateMany({ where: { id: participant.id }, data });
  }

  const reply = await callModel({ ...question, messages, endpoint, model, signal, thread: threadOf(open) });
  if (reply.outcome === "ok" && !rehearsal) noteReasoning(model, reply.text);
  const answer = answerIn(reply, { read, purpose: question.purpose });
  await reservation.settle(tokensUsed(reply, promptTokens));
  await finish(services, open, sent, {
    outcome: answer.outcome in FAILURES ? (answer.outcome as Failure) : "ok",
    replyJson: toJson(textsOf({ content: reply.text, calls: reply.calls }).filter(Boolean).join("\n")),
    reportedJson: reply.model === null ? null : toJson(reply.model),
    errorJson: reply.error === null ? null : toJson(reply.error),
    tries: reply.tries,
    promptTokens: reply.promptTokens,
    completionTokens: reply.completionTokens,
    firstTokenMs: reply.firstTokenMs,
    latencyMs: reply.latencyMs,
  });
  return answer;
}

function textsOf({ content, calls = [] }: Pick<PromptMessage, "content" | "calls">): string[] {
  return [content, ...calls.map((call) => `${call.name}(${call.arguments})`)];
}

/** Not the attempt's id, which starts with the pseudonym. */
function threadOf({ participant, attemptId }: OpenAssistant): string {
  return createHmac("sha256", participant.secret).update(`thread/${attemptId}`).digest("hex").slice(0, 32);
}

export function answerIn<Answer>(
  { outcome, text, ...more }: ModelReply,
  { read, purpose }: Pick<ModelQuestion<Answer>, "read" | "purpose">,
): Answer | { outcome: Failure } {
  // No text is a fair answer to a request for a completion.
  return outcome === "ok" || (outcome === "empty" && purpose === "autocomplete")
    ? read(text, more)
    : { outcome };
}

/** A provider charges for a call that was broken off, and does not say how much. */
function tokensUsed(reply: ModelReply, promptEstimate: number): number {
  const wasAccepted =
    reply.outcome === "ok" || reply.text !== "" || ["cancelled", "timeout", "cut"].includes(reply.outcome);
  const prompt = reply.promptTokens ?? (wasAccepted ? promptEstimate : 0);
  return (
    prompt +
    (reply.completionTokens ?? estimateTokenCount(...textsOf({ content: reply.text, calls: reply.calls })))
  );
}

async function finish(
  services: Services,
  { participant }: OpenAssistant,
  row: Row,
  ending: Partial<Row> & { outcome: Outcome },
): Promise<void> {
  const { id: call, purpose, attemptId: attempt } = row;
  const { outcome } = ending;
  if (outcome !== "ok" && outcome !== "cancelled")
    services.log.warn({ call, purpose, outcome }, "model call failed");
  await services.db.$transaction(async (tx) => {
    const locked = await tx.$queryRaw<
      unknown[]
    >`SELECT id FROM "Participant" WHERE id = ${participant.id} FOR NO KEY UPDATE`;
    // They may have been erased during the call.
    if (locked.length === 0) return;
    const event = { type: "model_called", attempt, call, purpose, outcome } as const;
    await appendServerEvents(tx, participant.id, participantNow(services, participant), [event]);
    await tx.modelCall.upsert({
      where: { id: call },
      create: { ...row, ...ending },
      update: ending,
      select: { id: true },
    });
  });
}

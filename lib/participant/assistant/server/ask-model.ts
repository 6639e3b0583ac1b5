import { randomUUID } from "node:crypto";
import type { Prisma } from "@/lib/base/db/database";
import { toJson } from "@/lib/base/db/json";
import type { Services } from "@/lib/base/services/services";
import { messageOf } from "@/lib/base/shared/errors";
import { withDefaultModel } from "@/lib/definitions/study/schema/model";
import { appendServerEvents } from "@/lib/participant/log/server/append-server-events";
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
  extends Pick<ModelRequest, "messages" | "format" | "rehearse" | "onText"> {
  purpose: Purpose;
  /** Turns a whole reply into the answer. If its outcome is a failure, the call is logged as one. */
  read(text: string): Answer;
}

type Row = Omit<Prisma.ModelCallCreateManyInput, "outcome">;

/** Makes one call for a participant: within the caps, and on the record whether or not it works. */
export async function askModel<Answer extends { outcome: string }>(
  services: Services,
  open: OpenAssistant,
  { read, ...question }: ModelQuestion<Answer>,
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
  const messages = question.messages.map(({ role, content }) => ({ role, content: content.toWellFormed() }));
  const promptTokens = estimateTokenCount(...messages.map(({ content }) => content));
  const tokens = promptTokens + (model.maxCompletionTokens ?? model.maxTokens ?? ASSUMED_REPLY_TOKENS);
  const reservation = await reserveCall(services, open, { tokens, free: rehearsal });
  if (typeof reservation === "string") return refuse("capped", reservation);

  const sent = { ...row, rehearsal, messagesJson: toJson(messages) };
  await services.db.modelCall.create({ data: { ...sent, outcome: "pending" } });
  if (rehearsal && !participant.rehearsal) {
    const data = { rehearsal, revision: { increment: 1 } };
    await services.db.participant.updateMany({ where: { id: participant.id }, data });
  }

  const reply = await callModel({ ...question, messages, endpoint, model, signal });
  if (reply.outcome === "ok" && !rehearsal) noteReasoning(model, reply.text);
  const answer = answerIn(reply, { read, purpose: question.purpose });
  await reservation.settle(tokensUsed(reply, promptTokens));
  await finish(services, open, sent, {
    outcome: answer.outcome in FAILURES ? (answer.outcome as Failure) : "ok",
    replyJson: toJson(reply.text),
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

export function answerIn<Answer>(
  { outcome, text }: ModelReply,
  { read, purpose }: Pick<ModelQuestion<Answer>, "read" | "purpose">,
): Answer | { outcome: Failure } {
  // No text is a fair answer to a request for a completion.
  return outcome === "ok" || (outcome === "empty" && purpose === "autocomplete") ? read(text) : { outcome };
}

/** A provider charges for a call that was broken off, and does not say how much. */
function tokensUsed(reply: ModelReply, promptEstimate: number): number {
  const wasAccepted = reply.text !== "" || ["cancelled", "timeout", "cut"].includes(reply.outcome);
  const prompt = reply.promptTokens ?? (wasAccepted ? promptEstimate : 0);
  return prompt + (reply.completionTokens ?? estimateTokenCount(reply.text));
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

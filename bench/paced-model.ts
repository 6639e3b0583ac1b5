import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { defaultReply } from "@/e2e/support/model-replies";
import { chatCompletionEvents, replyWith, type ScriptedCall } from "@/e2e/support/tool-protocols";
import { PURPOSE_HEADER } from "@/lib/participant/assistant/server/call-model";
import {
  completionBody,
  completionEvents,
  type WireRequest,
} from "@/lib/participant/models/server/wire-format";

export interface Pace {
  /** Before the first word. */
  latencyMs: number;
  wordMs: number;
  /** A chat reply has this many paragraphs of 20 words, each with a block of code. */
  paragraphs: number;
  /** An agent makes these calls in turn without end, and says 20 words before each. */
  calls?: ScriptedCall[];
  /** Hears how long it was from the end of one of the agent's steps to its request for the next. */
  onStep?(ms: number): void;
}

/** A model on loopback that takes its time, as a real one does. */
export async function startPacedModel(pace: Pace): Promise<{ url: string; close(): void }> {
  let repliedAt = 0;
  const server = createServer(async (incoming, response) => {
    const request = (await json(incoming)) as WireRequest;
    const purpose = String(incoming.headers[PURPOSE_HEADER]);
    const steps = request.messages.filter(({ role }) => role === "tool").length;
    if (steps > 0) pace.onStep?.(performance.now() - repliedAt);
    const call = purpose === "agent" && pace.calls?.[steps % pace.calls.length];
    const reply = defaultReply({
      purpose,
      prompt: request.messages.map(({ content }) => content).join("\n\n"),
    });
    await delay(pace.latencyMs);
    response.setHeader("content-type", request.stream ? "text/event-stream" : "application/json");
    if (!request.stream) return void response.end(JSON.stringify(completionBody(request, reply)));
    const chat = purpose === "chat";
    const text = chat ? `Here is one more way. ${reply}\n\n`.repeat(pace.paragraphs) : reply;
    const events = call
      ? chatCompletionEvents({ body: request }, replyWith("I will look at this. ".repeat(4), [call]))
      : completionEvents(request, text);
    for (const event of events) {
      if (response.destroyed) return;
      response.write(event);
      if ((chat || call) && pace.wordMs > 0) await delay(pace.wordMs);
    }
    repliedAt = performance.now();
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    close: () => server.close().closeAllConnections(),
  };
}

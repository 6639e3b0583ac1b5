import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { PURPOSE_HEADER } from "@/lib/participant/assistant/server/call-model";
import {
  completionBody,
  completionEvents,
  type WireRequest,
} from "@/lib/participant/models/server/wire-format";
import { defaultReply } from "./model-replies";
import {
  agUiEvents,
  chatCompletionEvents,
  replyWith,
  responsesEvents,
  type ScriptedCall,
} from "./tool-protocols";

export interface ReceivedRequest {
  path: string;
  /** chat, suggest, debug, preview, insight, autocomplete, agent or probe. */
  purpose: string;
  headers: IncomingHttpHeaders;
  body: WireRequest & Record<string, unknown>;
  /** The text of all its messages. */
  prompt: string;
  /** The caller hung up before the reply ended. */
  aborted: boolean;
}

export interface Script {
  /** Which requests it answers. Any, unless set. */
  purpose?: string;
  /** How many. One, unless set. */
  times?: number;
  text?: string;
  calls?: ScriptedCall[];
  finishReason?: string;
  /** Fails with this status and, if given, this error object. */
  status?: number;
  error?: object;
  headers?: Record<string, string>;
  /** Sends exactly this JSON body, or exactly these chunks of a stream. */
  body?: object;
  chunks?: object[];
  /** Sends exactly this text, whatever was asked for. */
  raw?: string;
  /** Waits for `release()`: before replying at all, or after half of a streamed reply. */
  hold?: "start" | "middle";
  /** Drops the connection halfway through the reply. */
  cut?: boolean;
}

export interface Scripted {
  /** The first request that the script answers. */
  received: Promise<ReceivedRequest>;
  release(): void;
}

export interface ModelServer {
  /** The value for OPENAI_BASE_URL. */
  url: string;
  requests: ReceivedRequest[];
  /** What GET /models lists. */
  listed: { id: string; shutdown_date?: string | number | null }[];
  /** Queues a reply. Requests that no script matches get a sensible default. */
  script(script: Script): Scripted;
  /** Forgets requests and scripts, and releases whatever is held. */
  reset(): void;
  close(): Promise<void>;
}

interface Queued extends Script {
  left: number;
  onReceived(request: ReceivedRequest): void;
  released: Promise<void>;
  release(): void;
}

/** An OpenAI-compatible server on loopback. At /ag-ui, it is a lab's own assistant. */
export async function startModelServer(): Promise<ModelServer> {
  const requests: ReceivedRequest[] = [];
  const queue: Queued[] = [];
  const listed: ModelServer["listed"] = [];

  const server = createServer(async (incoming, response) => {
    if (incoming.method === "GET" && incoming.url === "/v1/models") {
      response.writeHead(200, { "content-type": "application/json" });
      return void response.end(JSON.stringify({ object: "list", data: listed }));
    }
    const body = (await json(incoming).catch(() => null)) as ReceivedRequest["body"] | null;
    if (!body) return void response.writeHead(400).end();
    const request: ReceivedRequest = {
      path: incoming.url ?? "",
      purpose: String(incoming.headers[PURPOSE_HEADER] ?? ""),
      headers: incoming.headers,
      body,
      prompt:
        (body.messages ?? (body.input as WireRequest["messages"]))
          ?.map(({ content }) => content)
          .join("\n\n") ?? "",
      aborted: false,
    };
    requests.push(request);
    const script = queue.find(
      ({ left, purpose }) => left > 0 && (purpose ?? request.purpose) === request.purpose,
    );
    response.on("close", () => {
      request.aborted = !response.writableFinished && !script?.cut;
    });
    if (script) script.left--;
    script?.onReceived(request);
    await respond(request, response, script ?? {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  function reset(): void {
    requests.length = 0;
    listed.length = 0;
    for (const script of queue.splice(0)) script.release();
  }

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    listed,
    script(script) {
      const received = deferred<ReceivedRequest>();
      const { promise: released, resolve: release } = deferred<void>();
      queue.push({ ...script, left: script.times ?? 1, onReceived: received.resolve, released, release });
      return { received: received.promise, release };
    },
    reset,
    async close() {
      reset();
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

async function respond(
  request: ReceivedRequest,
  response: ServerResponse,
  script: Partial<Queued>,
): Promise<void> {
  if (script.hold === "start") await script.released;
  const streamed = (request.body.stream || request.path === "/ag-ui") && !script.status;
  const type = streamed ? "text/event-stream" : "application/json";
  response.writeHead(script.status ?? 200, { "content-type": type, ...script.headers });
  if (script.raw !== undefined) return void response.end(script.raw);
  const parts = streamed ? streamParts(request, script) : [...JSON.stringify(wholeBody(request, script))];
  const half = Math.ceil((parts.length - 2) / 2);
  await new Promise((written) => response.write(parts.slice(0, half).join(""), written));
  if (script.hold === "middle") await script.released;
  if (script.cut) response.destroy();
  else response.end(parts.slice(half).join(""));
}

function streamParts(request: ReceivedRequest, { chunks, text, calls, finishReason }: Script): string[] {
  const reply = () => replyWith(text ?? (calls ? "" : defaultReply(request)), calls);
  if (request.path === "/ag-ui" && !chunks) return agUiEvents(request, reply());
  if (request.path === "/v1/responses" && !chunks) return responsesEvents(request, reply());
  if (calls) return chatCompletionEvents(request, reply());
  if (!chunks) return completionEvents(request.body, text ?? defaultReply(request), finishReason);
  return [...chunks.map((chunk) => JSON.stringify(chunk)), "[DONE]"].map((data) => `data: ${data}\n\n`);
}

function wholeBody(request: ReceivedRequest, { body, status, error, text, finishReason }: Script): object {
  if (body) return body;
  if (status) return { error: error ?? { message: `Scripted failure ${status}` } };
  return completionBody(request.body, text ?? defaultReply(request), finishReason);
}

function deferred<Value>(): { promise: Promise<Value>; resolve: (value: Value) => void } {
  let resolve: (value: Value) => void = () => {};
  const promise = new Promise<Value>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

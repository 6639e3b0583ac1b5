import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import type { Route } from "@/lib/base/http/routes";

/** Answers with a route that has no parameters, without Next. The body is read whole, so it must be small. */
export async function serveDirectly(
  route: Route,
  incoming: IncomingMessage,
  outgoing: ServerResponse,
): Promise<void> {
  try {
    const request = new Request(`http://localhost${incoming.url}`, {
      method: incoming.method,
      headers: Object.entries(incoming.headers).map(([name, value]): [string, string] => [
        name,
        String(value),
      ]),
      body: await buffer(incoming),
    });
    const response = await route(request, { params: Promise.resolve({}) });
    const text = await response.text();
    outgoing.statusCode = response.status;
    for (const [name, value] of response.headers) outgoing.setHeader(name, value);
    outgoing.end(text);
  } catch {
    // A route answers its own failures, so the connection broke.
    outgoing.destroy();
  }
}

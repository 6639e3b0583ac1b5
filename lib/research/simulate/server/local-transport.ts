import { setImmediate } from "node:timers/promises";
import type { Fetch } from "@/lib/base/shared/api-client";

type Handler<Params> = (request: Request, context: { params: Promise<Params> }) => Promise<Response>;
type RouteModule = Partial<Record<"GET" | "POST", Handler<{ study: string; participant: string }>>>;

/** Calls routes in this process, since a server behind a proxy may have no way to reach its own address. */
export function localTransport(routes: Record<string, RouteModule>): Fetch {
  return async (path, init) => {
    const id = /^\/api\/admin\/\w+\/([^/]+)/.exec(path)?.[1];
    const route = routes[id === undefined ? path : path.replace(/^(\/api\/admin\/\w+\/)[^/]+/, "$1*")];
    const handler = route?.[init.method === "GET" ? "GET" : "POST"];
    if (!handler) return new Response(null, { status: 404 });
    // The embedded database never waits on a socket, so without this no other request would get a turn.
    await setImmediate();
    const params = Promise.resolve({ study: id ?? "", participant: id ?? "" });
    return handler(new Request(new URL(path, "http://localhost"), init), { params });
  };
}

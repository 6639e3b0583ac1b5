import type { Fetch } from "@/lib/base/shared/api-client";

const modules = import.meta.glob("../../../app/api/**/route.ts");

/** Each API route's path as Next spells it, with a way to load it. */
export const API_ROUTES = Object.entries(modules).map(([file, load]) => ({
  path: file.replace("../../../app", "").replace("/route.ts", ""),
  load: load as () => Promise<Record<string, (request: Request, context: object) => Promise<Response>>>,
}));

/** Calls the real route handlers in this process, with the services last provided. For Vitest. */
export const routeFetch: Fetch = async (path, init) => {
  const url = new URL(path, "http://localhost");
  const headers = new Headers(init.headers);
  if (!headers.has("host")) headers.set("host", url.host);
  if (typeof init.body === "string") headers.set("content-length", String(Buffer.byteLength(init.body)));
  const matches = API_ROUTES.flatMap((route) => {
    const match = new RegExp(`^${route.path.replace(/\[(\w+)\]/g, "(?<$1>[^/]+)")}$`).exec(url.pathname);
    return match ? [{ route, params: { ...match.groups } }] : [];
  }).sort((a, b) => Object.keys(a.params).length - Object.keys(b.params).length);
  const handler = (await matches[0]?.route.load())?.[init.method ?? "GET"];
  if (!handler) return new Response(null, { status: 404 });
  const request = new Request(url, { ...init, headers, duplex: "half" });
  return handler(request, { params: Promise.resolve(matches[0].params) });
};

import type { IncomingMessage, RequestListener } from "node:http";
import next from "next";
import sirv from "sirv";
import { ADDRESS_HEADER } from "@/lib/base/http/origin";
import { isSmallBody } from "@/lib/base/http/routes";
import { workerContentSecurityPolicy } from "@/lib/base/python/content-security-policy";
import { packagePath } from "@/lib/base/shared/server/package-path";
import { eventsRoute } from "@/lib/participant/ingest/server/events-route";
import { pagePolicy, SECURITY_HEADERS } from "./security-headers";
import { serveDirectly } from "./serve-directly";

const BUNDLES = "/_next/static";
const YEAR_SECONDS = 365 * 24 * 3600;

/** Serves scripts, styles and Python's files itself, compressed ahead of time, and hands the rest to Next. */
export async function createRequestListener({
  dev,
  proxies,
}: {
  dev: boolean;
  proxies: number;
}): Promise<RequestListener> {
  const web = next({ dev, dir: packagePath() });
  await web.prepare();
  const serveWeb = web.getRequestHandler();
  const forEver = { dev, brotli: true, gzip: true, immutable: true, maxAge: YEAR_SECONDS };
  const serveVendor = sirv(packagePath("public"), forEver);
  const serveBundles = dev ? null : sirv(packagePath(".next/static"), forEver);

  return (request, response) => {
    const path = request.url ?? "/";
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) response.setHeader(name, value);
    request.headers[ADDRESS_HEADER] = addressOf(request, proxies);

    if (path.startsWith("/vendor/")) {
      const host = String(request.headers["x-forwarded-host"] ?? request.headers.host);
      const forMonaco = /^\/vendor\/monaco-\w+\/[\w.-]+(\?|$)/.test(path);
      response.setHeader(
        "content-security-policy",
        forMonaco ? "default-src 'self'" : workerContentSecurityPolicy(host),
      );
      return serveVendor(request, response);
    }
    if (serveBundles && path.startsWith(`${BUNDLES}/`)) {
      request.url = path.slice(BUNDLES.length);
      return serveBundles(request, response);
    }
    if (path.startsWith("/api/")) {
      response.setHeader("cache-control", "no-store");
      response.setHeader("content-security-policy", "default-src 'none'; frame-ancestors 'none'");
      // Nearly all of a study's requests, and Next's routing would cost more than storing them does.
      if (
        path === "/api/events" &&
        request.method === "POST" &&
        isSmallBody(request.headers["content-length"])
      ) {
        return serveDirectly(eventsRoute, request, response);
      }
    } else {
      const policy = pagePolicy({ dev });
      // Next reads the nonce from the request.
      request.headers["content-security-policy"] = policy;
      response.setHeader("content-security-policy", policy);
    }
    return serveWeb(request, response);
  };
}

/** Each proxy appends the address that it saw. Anything before those is the client's own claim. */
function addressOf(request: IncomingMessage, proxies: number): string {
  const forwarded = String(request.headers["x-forwarded-for"] ?? "").split(",");
  return (proxies > 0 && forwarded.at(-proxies)?.trim()) || (request.socket.remoteAddress ?? "");
}

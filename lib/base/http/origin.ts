import { AppError } from "@/lib/base/shared/errors";

/** Set by our own server from the socket, never taken from the client. */
export const ADDRESS_HEADER = "x-interject-address";

function firstValue(headers: Headers, name: string): string | undefined {
  return headers.get(name)?.split(",")[0]?.trim();
}

export function isSecure(headers: Headers): boolean {
  return firstValue(headers, "x-forwarded-proto") === "https";
}

/** The host as the browser wrote it, also behind a proxy. */
export function publicHost(headers: Headers): string {
  return firstValue(headers, "x-forwarded-host") ?? headers.get("host") ?? "";
}

export function clientAddress(headers: Headers): string {
  return headers.get(ADDRESS_HEADER) ?? "unknown";
}

/** Browsers name the page behind each write. Other clients send no Origin, and have no one's cookies. */
export function requireOwnOrigin(request: Request): void {
  const origin = request.headers.get("origin");
  if (origin === null) return;
  // Through URL, since some proxies spell out the default port.
  const page = URL.parse(origin);
  if (page && page.host === URL.parse(`${page.protocol}//${publicHost(request.headers)}`)?.host) return;
  throw new AppError(
    "forbidden",
    "The request came from another site. A proxy must pass on the Host header.",
  );
}

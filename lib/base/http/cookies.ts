import { createHash, timingSafeEqual } from "node:crypto";
import { parseCookie, stringifySetCookie } from "cookie";
import { isSecure } from "./origin";

export function cookiesOf(headers: Headers): Record<string, string | undefined> {
  return parseCookie(headers.get("cookie") ?? "");
}

/** A Set-Cookie header. It is Secure only under TLS, since a lab network may have none. */
export function cookieHeader(
  request: Request,
  cookie: { name: string; value: string; maxAge: number },
): Record<string, string> {
  // Lax, because participants arrive by a link from the recruiting site.
  const flags = { httpOnly: true, sameSite: "lax", path: "/", secure: isSecure(request.headers) } as const;
  return { "set-cookie": stringifySetCookie({ ...cookie, ...flags }) };
}

export function sameSecret(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(expected));
}

import { createHmac } from "node:crypto";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import { LIMITS } from "@/lib/base/shared/limits";
import { cookieHeader, cookiesOf, sameSecret } from "./cookies";
import { clientAddress } from "./origin";
import { countedThisMinute, countThisMinute, tooManyRequests } from "./rate-limit";

const COOKIE = "interject_console";
const LOGIN_SECONDS = 7 * 24 * 3600;

/** Signed with the token, so that changing the token signs everyone out. */
function loginCookie(adminToken: string, expires: number): string {
  return `${expires}.${createHmac("sha256", adminToken).update(`console/${expires}`).digest("base64url")}`;
}

/** Whether the request carries a current login cookie. */
export function isResearcher({ adminToken, now }: Services, headers: Headers): boolean {
  const cookie = cookiesOf(headers)[COOKIE] ?? "";
  const expires = Number.parseInt(cookie, 10);
  return adminToken !== "" && expires > now() && sameSecret(cookie, loginCookie(adminToken, expires));
}

export async function requireResearcher(services: Services, headers: Headers): Promise<void> {
  if (isResearcher(services, headers)) return;
  const token = /^Bearer (.+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  if (token === undefined)
    throw new AppError("unauthenticated", "Sign in to the console, or send its token.");
  await requireToken(services, headers, token);
}

export async function signIn(
  services: Services,
  request: Request,
  token: string,
): Promise<Record<string, string>> {
  await requireToken(services, request.headers, token.trim());
  const value = loginCookie(services.adminToken, services.now() + LOGIN_SECONDS * 1000);
  return cookieHeader(request, { name: COOKIE, value, maxAge: LOGIN_SECONDS });
}

export function signOut(request: Request): Record<string, string> {
  return cookieHeader(request, { name: COOKIE, value: "", maxAge: 0 });
}

/** While an address is throttled the right token fails too, or guessing would go on as fast as before. */
async function requireToken(services: Services, headers: Headers, token: string): Promise<void> {
  const key = `login/${clientAddress(headers)}`;
  const right = services.adminToken !== "" && sameSecret(token, services.adminToken);
  // One statement either way, so that guesses sent all at once are counted as they come.
  const wrongBefore = right
    ? await countedThisMinute(services, key)
    : (await countThisMinute(services, key)) - 1;
  if (wrongBefore >= LIMITS.failedLoginsPerAddressMinute) throw tooManyRequests("wrong tokens");
  if (!right) throw new AppError("unauthenticated", "That token is not correct.");
}

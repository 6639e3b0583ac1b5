import { randomBytes } from "node:crypto";

export const SECURITY_HEADERS = {
  // These two give the page SharedArrayBuffer, with which Stop interrupts Python.
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
  "cross-origin-resource-policy": "same-origin",
  // Links hold recruitment ids.
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

/** With a new nonce each time. Monaco needs inline styles, and Next's development mode needs eval. */
export function pagePolicy({ dev }: { dev: boolean }): string {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${randomBytes(16).toString("base64")}'${dev ? " 'unsafe-eval'" : ""}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

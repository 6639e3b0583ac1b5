/**
 * The Content-Security-Policy of the Python worker's scripts: WebAssembly, no eval, and no requests but for
 * our static files. `host` is the Host header by which the browser reached us.
 */
export function workerContentSecurityPolicy(host: string): string {
  // A policy can name a path only after a plain host name, which rules out IPv6 addresses.
  const files = /^[a-z0-9-]+(\.[a-z0-9-]+)*(:\d+)?$/i.test(host) ? `${host}/vendor/` : "'self'";
  return `default-src 'none'; script-src 'wasm-unsafe-eval'; worker-src blob:; connect-src blob: ${files}`;
}

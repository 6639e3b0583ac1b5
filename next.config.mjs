import { readdirSync } from "node:fs";
import path from "node:path";

const monaco = readdirSync(path.join(import.meta.dirname, "public/vendor")).find((name) =>
  name.startsWith("monaco-"),
);

/** @type {import("next").NextConfig} */
export default {
  env: { MONACO_URL: `/vendor/${monaco}` },
  experimental: { turbopackSourceMaps: false, turbopackFileSystemCacheForBuild: false },
  poweredByHeader: false,
  // Strict mode would mount each attempt twice in development, and log it twice.
  reactStrictMode: false,
  // `npm run typecheck` checks the types, so that nobody who only starts the product waits for it.
  typescript: { tsconfigPath: "tsconfig.next.json", ignoreBuildErrors: true },
};

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { ADMIN_TOKEN, type App, startApp } from "./app";
import { type ModelServer, startModelServer } from "./model-server";
import { ParticipantPage } from "./participant";
import { type ProlificSigner, startProlificSigner } from "./prolific-signer";
import { withSlowPages } from "./slow-pages";

export { expect };
export const API_KEY = "sk-key-of-the-tests";

interface TestFixtures {
  model: ModelServer;
  participant: ParticipantPage;
  /** The page, signed in to the console. */
  researcher: Page;
  /** Any that are left when a test ends fail it. */
  pageErrors: string[];
}

/** One server and one mock model serve all of a worker's tests, so each test adds a study of its own. */
export const test = base.extend<
  TestFixtures,
  { app: App; modelServer: ModelServer; prolific: ProlificSigner }
>({
  browser: ({ browser }, use) => use(process.env.SLOW_PAGES ? withSlowPages(browser) : browser),
  prolific: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const signer = await startProlificSigner();
      await use(signer);
      signer.close();
    },
    { scope: "worker" },
  ],
  modelServer: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await startModelServer();
      await use(server);
      await server.close();
    },
    { scope: "worker" },
  ],
  app: [
    async ({ modelServer, prolific }, use) => {
      const model = { OPENAI_BASE_URL: modelServer.url, OPENAI_API_KEY: API_KEY };
      const app = await startApp({ env: { ...model, INTERJECT_PROLIFIC_KEYS_URL: prolific.keysUrl } });
      await use(app);
      await app.stop();
    },
    { scope: "worker", timeout: 180_000 },
  ],
  baseURL: ({ app }, use) => use(app.url),
  model: async ({ modelServer }, use) => {
    modelServer.reset();
    await use(modelServer);
    modelServer.reset();
  },
  pageErrors: [
    async ({ context }, use) => {
      const errors: string[] = [];
      context.on("weberror", (error) => errors.push(error.error().stack ?? error.error().message));
      context.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) errors.push(message.text());
      });
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
  participant: ({ page, app }, use) => use(new ParticipantPage(page, app)),
  researcher: async ({ page, app }, use) => {
    const login = await page.request.post("/api/admin/login", {
      data: { token: ADMIN_TOKEN },
      headers: { origin: app.url },
    });
    expect(login.status()).toBe(200);
    await use(page);
  },
});

export async function expectAccessible(page: Page) {
  // After a link is followed, Next sets the title later than the content.
  await expect(page).toHaveTitle(/\S/);
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
  ).toEqual([]);
}

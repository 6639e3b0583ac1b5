import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { request } from "node:http";
import { expect, test } from "@playwright/test";
import { assistantApi } from "@/lib/participant/assistant/assistant-api";
import type { Page } from "@/lib/participant/log/page.fixture";
import { PARTICIPANT_HEADER } from "@/lib/participant/protocol/participant-api";
import { type App, startApp } from "./support/app";
import { joinHeadless } from "./support/headless";
import { type ModelServer, startModelServer } from "./support/model-server";

const API_KEY = "sk-never-in-a-log";
const QUESTION = "words never in a log";

// One server, which the last tests stop.
test.describe.configure({ mode: "serial" });
let app: App;
let model: ModelServer;
let token: string;
let page: Page;

test.beforeAll(async () => {
  model = await startModelServer();
  const env = {
    OPENAI_BASE_URL: model.url,
    OPENAI_API_KEY: API_KEY,
    INTERJECT_ADMIN_TOKEN: "",
    INTERJECT_PROXIES: "1",
  };
  app = await startApp({ embedded: true, env });
  token = (await readFile(`${app.folder}/interject-data/admin-token`, "utf8")).trim();
  page = await joinHeadless(app.transport, "demo");
});

test.afterAll(() => Promise.all([app.stop(), model.close()]));

const ask = () =>
  assistantApi(page.api).chat(
    { attempt: page.attempt, reference: "r", chat: [{ id: "m", role: "user", text: QUESTION }] },
    () => {},
  );

test("a second process on the data folder is refused plainly, and the first goes on", async () => {
  await expect(app.cli("start", "--port", "0")).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(
      `^interject: interject-data is in use by another Interject \\(process ${app.pid()};.*\n$`,
    ),
  });
  expect((await fetch(`${app.url}/api/health`)).status).toBe(200);
});

test("a body over the limit gets 413 while it is still being sent", async () => {
  const headers = { [PARTICIPANT_HEADER]: page.view.participant, cookie: `c=${page.resumeToken}` };
  for (const [length, sent] of [
    [{ "content-length": 4_000_001 }, 1],
    [{}, 4_100_000],
  ] as const) {
    const unfinished = request(`${app.url}/api/events`, {
      method: "POST",
      headers: { ...headers, ...length },
    });
    unfinished.write(Buffer.alloc(sent));
    expect((await once(unfinished, "response"))[0].statusCode).toBe(413);
    unfinished.destroy();
  }
});

test("small and large deliveries, which take different paths, meet the same guards", async () => {
  for (const size of [1, 200_000]) {
    const body = JSON.stringify({ stream: 1, events: [], padding: "x".repeat(size) });
    const own = {
      [PARTICIPANT_HEADER]: page.view.participant,
      cookie: `c=${page.resumeToken}`,
      origin: app.url,
    };
    const variants = [
      own,
      { ...own, cookie: `${own.cookie}x` },
      { ...own, origin: "http://other.localhost" },
    ];
    const replies = await Promise.all(
      variants.map((headers) => app.transport("/api/events", { method: "POST", headers, body })),
    );
    expect(replies.map(({ status }) => status)).toEqual([200, 401, 403]);
    expect(Object.fromEntries(replies[0].headers)).toMatchObject({
      "cache-control": "no-store",
      "content-type": "application/json",
    });
  }
});

test("logins are throttled by the address that the proxy saw, whatever the client claims", async () => {
  const login = (guess: string, forwarded: string) =>
    app.transport("/api/admin/login", {
      method: "POST",
      headers: { "x-forwarded-for": forwarded, "x-interject-address": guess, "x-forwarded-proto": "https" },
      body: JSON.stringify({ token: guess }),
    });
  // Enough that some are refused even if the minute turns among them.
  const guesses = await Promise.all(
    Array.from({ length: 21 }, (_, guess) => login(`${guess}`, `198.51.100.${guess}, 192.0.2.1`)),
  );
  expect(guesses.map(({ status }) => status)).toContain(429);
  expect((await login(token, "192.0.2.1, 192.0.2.2")).headers.get("set-cookie")).toContain("; Secure");
});

test("SIGTERM refuses newcomers, lets a reply under way end, and frees the data folder", async () => {
  model.script({ status: 401, error: { message: `Incorrect API key provided: ${API_KEY}` } });
  expect(await ask()).not.toBe("ok");

  const held = model.script({ hold: "middle" });
  const reply = ask();
  await held.received;
  const exit = app.kill("SIGTERM");
  await expect.poll(app.output).toContain('"stopping"');
  await expect
    .poll(() =>
      fetch(`${app.url}/api/health`).then(
        ({ status }) => status,
        () => "refused",
      ),
    )
    .toBe("refused");
  held.release();
  expect([await reply, await exit]).toEqual(["ok", 0]);
  expect((await readdir(`${app.folder}/interject-data`)).sort()).toEqual(["admin-token", "postgres", "url"]);
});

test("apart from its greeting the server wrote only JSON lines, with no secret and no participant's words", () => {
  // Next has no setting for its one line, which goes to stdout with the greeting.
  const greeting = /✓ Running next.config.*?\n|Interject is serving.*?\n {2}Model .*?\n/gs;
  const lines = app.output().replace(greeting, "").split("\n").filter(Boolean);
  const entries = lines.map((line) => JSON.parse(line));
  expect(entries.map(({ msg }) => msg)).toEqual(["started", "model call failed", "stopping", "stopped"]);
  for (const entry of entries)
    expect(entry).toMatchObject({ level: expect.any(Number), time: expect.any(String) });
  for (const secret of [API_KEY, token, page.resumeToken.split(".")[1], QUESTION])
    expect(app.output()).not.toContain(secret);
});

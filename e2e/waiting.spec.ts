import { randomBytes } from "node:crypto";
import { joinHeadless } from "./support/headless";
import { expect, test } from "./support/test";

test("Python loads during consent, and Run says when it has to wait for numpy, even with no shared memory", async ({
  participant,
  page,
  context,
  app,
}) => {
  await context.addInitScript("delete globalThis.SharedArrayBuffer");
  const images: string[] = [];
  context.on("request", (request) => images.push(...(/\w+(?=-\w+\.image)/.exec(request.url()) ?? [])));
  await page.goto(`/s/${await app.addStudy("demo")}`);
  await expect.poll(() => images.toSorted()).toEqual(["plain", "stdlib"]);
  await participant.button("I agree to take part").click();
  await participant.start();

  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await context.route("**/numpy-*.image", (route) => held.then(() => route.continue()));
  await participant.setCode("import numpy\nprint(numpy.arange(4).sum())");
  await expect.poll(() => images).toContain("numpy");
  await participant.button("Run").click();
  await expect(participant.region("Output").getByRole("status")).toHaveText("Loading Python…");
  await participant.button("Stop").click();
  await participant.setCode("print('meanwhile')");
  expect(await participant.run()).toContain("meanwhile");

  release();
  await participant.setCode("import numpy\nprint(numpy.arange(4).sum())");
  expect(await participant.run()).toContain("6");
});

test("the console shows an export under way, and a cancelled download frees its thread", async ({
  researcher,
  app,
}) => {
  const study = await app.addStudy("demo");
  // More than the connection buffers, so that the export has to wait for its reader.
  for (let person = 0; person < 12; person++) {
    const page = await joinHeadless(app.transport, study);
    const events = [{ type: "noise", seq: 99, time: 1, text: randomBytes(2_000_000).toString("base64") }];
    await page.api.json("/api/events", { body: { stream: 1, events } });
  }
  const download = await app.admin.send(`/api/admin/studies/${study}/export?modes=pilot`);
  await researcher.goto("/admin");
  const progress = researcher.getByRole("status").filter({ hasText: /Exporting: \d+%/ });
  await expect(progress).toBeVisible();
  await download.body?.cancel();
  await expect(progress).toBeHidden();
  expect((await app.admin.send(`/api/admin/studies/${study}/report?mode=pilot`)).status).toBe(200);
});

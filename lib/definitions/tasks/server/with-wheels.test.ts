import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { testServices } from "@/lib/base/services/services.fixture";
import { asBinary, bytesOf } from "@/lib/base/shared/file-tree";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import { join, studyVariant } from "@/lib/definitions/study/server/study.fixture";
import { reviewEdit } from "@/lib/research/console/versions/server/review-edit";
import { saveVersion } from "@/lib/research/console/versions/server/save-version";
import { shopFiles } from "../project.fixture";
import { withWheels } from "./with-wheels";

const JSON_TYPE = "application/vnd.pypi.simple.v1+json";
const PURE = "left_pad-1.0-py3-none-any.whl";
const RELEASES = [
  "left_pad-1.0.tar.gz",
  "left_pad-1.0-cp313-cp313-win_amd64.whl",
  PURE,
  "left_pad-2.0-cp313-cp313-manylinux_2_17_x86_64.whl",
  "left_pad-3.0.tar.gz",
];
const index = { listed: "", served: "", requests: [] };
const env = { INTERJECT_PYPI_URL: "" };

/** The Simple Repository API: a page for each normalised name, in JSON if asked for, whose URLs may be relative. */
const server = createServer(({ url, headers }, response) => {
  index.requests.push(url);
  if (url === `/files/${PURE}`) return response.end(index.served);
  if (url === "/simple/broken/") return response.writeHead(500).end();
  if (url !== "/simple/left-pad/") return response.writeHead(404).end();
  if (!headers.accept.includes(JSON_TYPE)) return response.writeHead(406).end();
  const hashes = { sha256: createHash("sha256").update(index.listed).digest("hex") };
  const files = RELEASES.map((filename) => ({ filename, url: `../../files/${filename}`, hashes }));
  response.writeHead(200, { "content-type": JSON_TYPE });
  response.end(JSON.stringify({ meta: { "api-version": "1.0" }, name: "left-pad", files }));
});
beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  env.INTERJECT_PYPI_URL = `http://127.0.0.1:${server.address().port}/simple/`;
});
afterAll(() => server.close());
beforeEach(() => void Object.assign(index, { listed: "first", served: "first", requests: [] }));

const fetchFor = (pin) => withWheels("shop", shopFiles({ packages: [pin] }), { env });

test("a pinned package's pure wheel joins the task, and leaves with its pin", async () => {
  const files = await fetchFor("Left_Pad==1.0.0");
  expect(files[`wheels/pypi/${PURE}`]).toEqual(asBinary(bytesOf("first")));
  expect(await withWheels("shop", { ...files, ...shopFiles() }, { env })).toEqual(shopFiles());
});

test.each([
  ["left-pad==2.0", "left-pad==2.0 cannot run here: it has compiled code"],
  ["left-pad==3.0", "left-pad==3.0 has no wheel on PyPI"],
  ["left-pad==9.9", "left-pad==9.9 has no wheel on PyPI. Check the version"],
  ["right-pad==1.0", "right-pad==1.0 is not on PyPI"],
  ["broken==1.0", "Could not download broken==1.0 (status 500)"],
])("%s is refused by name", (pin, message) => expect(fetchFor(pin)).rejects.toThrow(message));

test("a wheel that does not match its hash is refused", async () => {
  index.served = "altered";
  await expect(fetchFor("left-pad==1.0")).rejects.toThrow(
    "left-pad==1.0 does not match the index's checksum",
  );
});

test("a saved wheel is reused, is no change to a live study, and is covered by the version's hash", async () => {
  const services = await testServices({ env });
  const { id, yaml, tasks } = await studyVariant("demo", {});
  const edit = (changes = {}) => ({
    yaml: yaml.replace("word-count", "shop"),
    tasks: { ...tasks, shop: shopFiles({ packages: ["left-pad==1.0"] }, changes) },
  });
  await saveVersion(services, { ...edit(), firstStatus: "pilot" });
  const first = await loadVersion(services, id);
  await join(services, id);
  await services.db.participant.updateMany({ data: { mode: "live" } });

  Object.assign(index, { listed: "second", served: "second", requests: [] });
  expect((await reviewEdit(services, edit())).warnings).toEqual([]);
  expect(await saveVersion(services, edit())).toMatchObject({ version: 1, changed: false });
  expect(index.requests).toEqual([]);

  const swapped = edit({ [`wheels/pypi/${PURE}`]: asBinary(bytesOf("second")) });
  expect((await reviewEdit(services, swapped)).warnings).toEqual([
    expect.stringContaining('"shop" has changed'),
  ]);
  await saveVersion(services, swapped);
  expect((await loadVersion(services, id)).hash).not.toBe(first.hash);
  await services.close();
});

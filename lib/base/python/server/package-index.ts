import { createHash } from "node:crypto";
import { z } from "zod";
import { AppError, messageOf } from "@/lib/base/shared/errors";
import { isPureWheel, type Pin, wheelFits } from "../wheel-names";

const DEFAULT_INDEX = "https://pypi.org/simple";
const TIMEOUT_MS = 120_000;
const MAX_WHEEL_BYTES = 20_000_000;

/** A project's page in the JSON form of the Simple Repository API. */
const pageSchema = z.object({
  files: z.array(
    z.object({
      filename: z.string(),
      url: z.string(),
      hashes: z.object({ sha256: z.string().optional() }),
      size: z.number().nullish(),
    }),
  ),
});

export interface FetchedWheel {
  file: string;
  bytes: Uint8Array;
  sha256: string;
}

/** Downloads a release's pure-Python wheel from PyPI, or from the mirror that INTERJECT_PYPI_URL names. */
export async function fetchWheel(pin: Pin, env: Record<string, string | undefined>): Promise<FetchedWheel> {
  const release = `${pin.name}==${pin.version}`;
  const refuse = (why: string): AppError => new AppError("invalid", `The package ${release} ${why}`);
  const page = await get(
    `${(env.INTERJECT_PYPI_URL || DEFAULT_INDEX).replace(/\/$/, "")}/${pin.name}/`,
    release,
  );
  if (page.status === 404) throw refuse("is not on PyPI.");
  const listed = pageSchema.safeParse(await page.json().catch(() => null)).data?.files;
  if (!listed) throw unreachable(release, "the index did not answer in JSON");

  const wheels = listed.filter(({ filename }) => wheelFits(filename, pin));
  const wheel = wheels.find(({ filename }) => isPureWheel(filename));
  if (wheels.length === 0)
    throw refuse("has no wheel on PyPI. Check the version, or put a wheel in wheels/.");
  if (!wheel)
    throw refuse("cannot run here: it has compiled code, and only pure-Python wheels can be added.");
  if ((wheel.size ?? 0) > MAX_WHEEL_BYTES) throw refuse(`is larger than ${MAX_WHEEL_BYTES / 1e6} MB.`);

  const bytes = new Uint8Array(await (await get(new URL(wheel.url, page.url).href, release)).arrayBuffer());
  const sha256 = createHash("sha256").update(bytes).digest("hex");
  if (sha256 !== wheel.hashes.sha256) throw refuse("does not match the index's checksum.");
  return { file: wheel.filename, bytes, sha256 };
}

async function get(url: string, release: string): Promise<Response> {
  const headers = { accept: "application/vnd.pypi.simple.v1+json, */*;q=0.1" };
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    (error: unknown) => {
      throw unreachable(release, messageOf(error));
    },
  );
  if (!response.ok && response.status !== 404) throw unreachable(release, `status ${response.status}`);
  return response;
}

function unreachable(release: string, cause: string): AppError {
  const remedy = "On a closed network, set INTERJECT_PYPI_URL to a mirror.";
  return new AppError("unavailable", `Could not download ${release} (${cause}). ${remedy}`);
}

import { didYouMean } from "@/lib/base/input/nearest-name";
import { AppError } from "@/lib/base/shared/errors";
import type { ModelSettings } from "@/lib/definitions/study/schema/model";

export type Environment = Record<string, string | undefined>;

export interface RemoteEndpoint {
  url: string;
  key: string | undefined;
}
export type Endpoint = RemoteEndpoint | "rehearsal";

const OPENAI_URL = "https://api.openai.com/v1";

export function usesRehearsal({ endpoint }: Pick<ModelSettings, "endpoint">, env: Environment): boolean {
  const name = canonicalName(endpoint);
  return name === "rehearsal" || (name === "default" && !operatorEndpoints(env).has(name));
}

/** A study file names where calls go, but a key goes only to the URL that the operator set beside it. */
export function resolveEndpoint(model: Pick<ModelSettings, "endpoint">, env: Environment): Endpoint {
  if (usesRehearsal(model, env)) return "rehearsal";
  const known = operatorEndpoints(env);
  if (/^https?:\/\//i.test(model.endpoint)) {
    const url = usableUrl(model.endpoint, "The study's endpoint");
    return { url, key: [...known.values()].find((paired) => canonicalUrl(paired.url) === url)?.key };
  }
  const name = canonicalName(model.endpoint);
  const endpoint = known.get(name);
  if (endpoint) return { ...endpoint, url: usableUrl(endpoint.url, `The URL of the endpoint "${name}"`) };
  const variable = `INTERJECT_ENDPOINT_${name.toUpperCase().replaceAll("-", "_")}_URL`;
  const nearest = didYouMean(name, ["default", "rehearsal", ...known.keys()]);
  throw new AppError(
    "invalid",
    `There is no endpoint "${model.endpoint}": ${variable} is not set.${nearest}`,
  );
}

/** The endpoints that the operator set, by the name that a study file uses. */
export function operatorEndpoints(env: Environment): Map<string, RemoteEndpoint> {
  const endpoints = new Map<string, RemoteEndpoint>();
  const setting = (variable: string): string | undefined => env[variable]?.trim() || undefined;
  const [base, key] = [setting("OPENAI_BASE_URL"), setting("OPENAI_API_KEY")];
  if (base || key) endpoints.set("default", { url: base ?? OPENAI_URL, key });
  for (const variable of Object.keys(env)) {
    const url = setting(variable);
    const name = /^INTERJECT_ENDPOINT_(\w+)_URL$/.exec(variable)?.[1];
    if (!name || !url) continue;
    endpoints.set(canonicalName(name), { url, key: setting(`INTERJECT_ENDPOINT_${name}_KEY`) });
  }
  return endpoints;
}

function canonicalName(name: string): string {
  return name.toLowerCase().replaceAll("_", "-");
}

/** The message never quotes the URL, which may hold a password and would end up in the export. */
function usableUrl(url: string, what: string): string {
  const parsed = /^https?:\/\//i.test(url) ? URL.parse(url) : null;
  if (!parsed)
    throw new AppError("invalid", `${what} must be an address that starts with http:// or https://.`);
  if (parsed.username || parsed.password || parsed.search) {
    throw new AppError(
      "invalid",
      `${what} must have no password or ?query. Keys go in the environment, and Azure's URL ends in /openai/v1.`,
    );
  }
  return canonicalUrl(url);
}

/** People often paste the whole address of a call. */
function canonicalUrl(url: string): string {
  return (URL.parse(url)?.href ?? url).replace(/(\/chat\/completions|(?<=\/v1)\/responses)?\/?$/, "");
}

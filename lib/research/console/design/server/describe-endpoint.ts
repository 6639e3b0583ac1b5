import { messageOf } from "@/lib/base/shared/errors";
import {
  type Environment,
  operatorEndpoints,
  resolveEndpoint,
} from "@/lib/participant/models/server/endpoint";
import type { EndpointStatus } from "../endpoint-status";

/** Makes no call. */
export function describeEndpoint(endpoint: string, env: Environment): EndpointStatus {
  const names = [...new Set(["default", ...operatorEndpoints(env).keys(), "rehearsal"])];
  try {
    return { ...destinationOf(endpoint, env), names };
  } catch (error) {
    return { kind: "unknown", message: messageOf(error), names };
  }
}

function destinationOf(endpoint: string, env: Environment): Omit<EndpointStatus, "names"> {
  const resolved = resolveEndpoint({ endpoint }, env);
  if (resolved === "rehearsal") {
    const remedy =
      endpoint.toLowerCase() === "default"
        ? " For a real model, set OPENAI_API_KEY on the server and restart it."
        : "";
    return {
      kind: "rehearsal",
      message: `The rehearsal model is in use. A study cannot go live with it.${remedy}`,
    };
  }
  // The rest of an operator's URL may hold a secret.
  const { origin } = new URL(resolved.url);
  if (resolved.key) {
    return {
      kind: "paired",
      message: `Calls go to ${origin}, with the API key that is set for it on the server.`,
    };
  }
  return {
    kind: "keyless",
    message: `Calls go to ${origin} with no key. To send a key, set both on the server, in INTERJECT_ENDPOINT_<NAME>_URL and _KEY.`,
  };
}

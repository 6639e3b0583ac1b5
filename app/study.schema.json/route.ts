import { STUDY_JSON_SCHEMA } from "@/lib/research/console/design/study-json-schema";

/** Open to anyone and to editors on any origin, since it says nothing about any study. */
export function GET(): Response {
  return Response.json(STUDY_JSON_SCHEMA, { headers: { "access-control-allow-origin": "*" } });
}

import { z } from "zod";
import { studyShape } from "@/lib/definitions/study/schema/study";
import type { Path } from "../draft/edit-yaml";

/** The part of JSON Schema that the study's Zod schema gives rise to. */
export interface SchemaNode {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: string[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  maxLength?: number;
  multiline?: boolean;
  properties?: Record<string, SchemaNode>;
  required?: string[];
  additionalProperties?: SchemaNode | boolean;
  items?: SchemaNode;
  anyOf?: SchemaNode[];
  oneOf?: SchemaNode[];
}

/** Drives the forms, completion in the YAML editor, and editors elsewhere through /study.schema.json. */
export const STUDY_JSON_SCHEMA = {
  ...(z.toJSONSchema(studyShape, { io: "input", target: "draft-7" }) as SchemaNode),
  title: "Interject study",
};

/** A question's schema is one of several, told apart by `type`. */
export function variantName(variant: SchemaNode): string {
  return String(variant.properties?.type?.const);
}

/** The schemas that may apply at a path: several where it leads into a question. */
export function schemasAt(path: Path, node: SchemaNode = STUDY_JSON_SCHEMA): SchemaNode[] {
  if (node.oneOf) return node.oneOf.flatMap((variant) => schemasAt(path, variant));
  const [key, ...rest] = path;
  if (key === undefined) return [node];
  const named = node.properties && Object.hasOwn(node.properties, key) ? node.properties[key] : undefined;
  const child = typeof key === "number" ? node.items : (named ?? node.additionalProperties);
  return typeof child === "object" ? schemasAt(rest, child) : [];
}

import { z } from "zod";
import { connect } from "./connection";
import { type Delivery, deliver } from "./deliver";
import type { RemoteEndpoint } from "./endpoint";

export interface Embeddings extends Delivery {
  /** One for each text, in order. Empty unless the outcome is ok. */
  vectors: number[][];
  tokens: number | null;
}

const replySchema = z.object({
  data: z.array(z.object({ index: z.int(), embedding: z.array(z.number()) })),
  usage: z.object({ prompt_tokens: z.int().nullish() }).nullish(),
});

/** Never throws: every failure is an outcome. */
export async function embedTexts(request: {
  endpoint: RemoteEndpoint;
  model: { name: string; timeoutSeconds: number };
  texts: string[];
  signal?: AbortSignal;
}): Promise<Embeddings> {
  const { endpoint, model, texts } = request;
  const client = connect(endpoint);
  let found: z.infer<typeof replySchema> | undefined;
  const delivery = await deliver({ ...model, key: endpoint.key, signal: request.signal }, async (signal) => {
    // The package asks for base64 unless told otherwise, which not every server can give.
    const body = { model: model.name, input: texts, encoding_format: "float" } as const;
    const reply = replySchema.safeParse(await client.embeddings.create(body, { signal })).data;
    if (reply?.data.length !== texts.length) return "unparsed";
    found = reply;
    return "ok";
  });
  return {
    ...delivery,
    vectors: found?.data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => embedding) ?? [],
    tokens: found?.usage?.prompt_tokens ?? null,
  };
}

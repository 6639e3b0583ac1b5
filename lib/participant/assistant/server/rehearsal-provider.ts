import type { Provider } from "@/lib/participant/models/server/provider";
import { estimateTokenCount } from "@/lib/participant/models/token-count";

/** The rehearsal model, which gives this answer a word at a time. */
export function rehearsalProvider(answer: () => string): Provider {
  return {
    async *reply({ messages }, signal) {
      signal.throwIfAborted();
      const text = answer();
      for (const word of text.split(/(?<=\s)(?=\S)/)) yield { type: "text", text: word };
      yield {
        type: "facts",
        model: "rehearsal",
        promptTokens: estimateTokenCount(...messages.map(({ content }) => content)),
        completionTokens: estimateTokenCount(text),
      };
    },
  };
}

import type { Rehearsed } from "@/lib/participant/models/message";
import type { Provider } from "@/lib/participant/models/server/provider";
import { estimateTokenCount } from "@/lib/participant/models/token-count";

/** The rehearsal model, which gives this answer a word at a time. */
export function rehearsalProvider(answer: () => Rehearsed): Provider {
  return {
    async *reply({ messages }, signal) {
      signal.throwIfAborted();
      const reply = answer();
      const { text, calls } = typeof reply === "string" ? { text: reply, calls: [] } : reply;
      for (const word of text.split(/(?<=\s)(?=\S)/)) yield { type: "text", text: word };
      for (const call of calls) yield { type: "call", call };
      yield {
        type: "facts",
        model: "rehearsal",
        promptTokens: estimateTokenCount(...messages.map(({ content }) => content)),
        completionTokens: estimateTokenCount(text),
      };
    },
  };
}

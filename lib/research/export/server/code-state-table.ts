import { hash } from "node:crypto";
import type { LoggedEvent } from "@/lib/definitions/events/event";
import { codeStates } from "@/lib/definitions/files/rebuild-code";
import type { CodeReference } from "../progsnap2/attempt-events";

export function referTo(code: string, state?: number): CodeReference {
  return { hash: hash("sha256", code, "base64"), source: state ?? code };
}

/** Numbers one attempt's distinct states, and then gives their texts one at a time. */
export class CodeStateTable {
  private readonly ids = new Map<string, number>();
  private readonly sources = new Map<CodeReference["source"], number>();

  numberOf({ hash, source }: CodeReference): number {
    const known = this.ids.get(hash);
    if (known) return known;
    this.ids.set(hash, this.ids.size + 1);
    this.sources.set(source, this.ids.size);
    return this.ids.size;
  }

  /** The starter comes first, then the log's states, then any other code that was handed in or graded. */
  *texts(events: readonly LoggedEvent[]): Generator<[number, string]> {
    const whole = [...this.sources].flatMap(([source, number]): [number, string][] =>
      typeof source === "string" ? [[number, source]] : [],
    );
    yield* whole.slice(0, 1);
    let state = 0;
    for (const { code } of codeStates(events)) {
      const number = this.sources.get(state++);
      if (number) yield [number, code];
    }
    yield* whole.slice(1);
  }
}

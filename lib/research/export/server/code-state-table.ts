import { hash } from "node:crypto";
import type { LoggedEvent } from "@/lib/definitions/events/event";
import { type Code, type Files, filesOf } from "@/lib/definitions/files/files";
import { codeStates } from "@/lib/definitions/files/rebuild-code";
import type { CodeReference } from "../progsnap2/moment";

export function referTo(code: Code, state?: number): CodeReference {
  const files = filesOf(code);
  const parts = Object.keys(files)
    .sort()
    .map((path) => `${path}\n${files[path]?.length}\n${files[path]}`);
  return { hash: hash("sha256", parts.join(""), "base64"), source: state ?? files };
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
  *texts(events: readonly LoggedEvent[]): Generator<[number, Files]> {
    const whole = [...this.sources].flatMap(([source, number]): [number, Files][] =>
      typeof source === "object" ? [[number, source]] : [],
    );
    yield* whole.slice(0, 1);
    let state = 0;
    for (const { files } of codeStates(events)) {
      const number = this.sources.get(state++);
      if (number) yield [number, files];
    }
    yield* whole.slice(1);
  }
}

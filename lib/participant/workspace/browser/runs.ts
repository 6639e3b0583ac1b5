import { createStore, type StoreApi } from "zustand/vanilla";
import { appendChunk } from "@/lib/base/python/output";
import type { OutputChunk, RunResult } from "@/lib/base/python/run-result";
import type { StageOf } from "@/lib/participant/protocol/session-view";
import type { Session } from "./session";

interface RunState {
  running: boolean;
  /** The run is waiting for Python to load. */
  loading: boolean;
  output: OutputChunk[];
  /** Of the last run, once it has ended. */
  result: RunResult | null;
  /** Set while the program waits for a line of input. */
  giveInput: ((line: string | null) => void) | null;
  highlight: string | null;
}

export interface Runs {
  state: StoreApi<RunState>;
  run(code: string, cause: "run" | "submit"): Promise<RunResult>;
  stop(): void;
}

/** One attempt's runs. It starts with the output that an earlier page last showed. */
export function createRuns(session: Session, stage: StageOf<"period">): Runs {
  const { id: attempt, packages } = stage.attempt;
  const last = session.history.findLast(
    (event) => event.type === "run_finished" && event.attempt === attempt,
  );
  const restored = last?.type === "run_finished" ? last : null;
  const idle = { running: false, loading: false, giveInput: null, highlight: null };
  const state = createStore<RunState>(() => ({ ...idle, output: restored?.output ?? [], result: restored }));

  function onOutput(chunk: OutputChunk): void {
    const output = state.getState().output.map((earlier) => ({ ...earlier }));
    appendChunk(output, chunk);
    state.setState({ output });
  }

  function onInput(): Promise<string | null> {
    return new Promise((resolve) => {
      state.setState({
        giveInput(line) {
          state.setState({ giveInput: null });
          resolve(line);
        },
      });
    });
  }

  return {
    state,
    async run(code, cause) {
      const run = session.newId();
      state.setState({ ...idle, running: true, loading: true, output: [], result: null });
      session.log.record({ type: "run_started", run, cause }, attempt);
      const result = await session.runner.run(code, {
        timeLimitSeconds: stage.runSeconds,
        packages,
        onStart: () => state.setState({ loading: false }),
        onOutput,
        onInput,
      });
      state.setState({ ...idle, output: result.output, result });
      session.log.record({ type: "run_finished", run, ...result }, attempt);
      return result;
    },
    stop() {
      if (state.getState().running) session.runner.stop();
    },
  };
}

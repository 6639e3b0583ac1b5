import { createStore, type StoreApi } from "zustand/vanilla";
import type { Program } from "@/lib/base/python/browser/worker/protocol";
import { appendChunk } from "@/lib/base/python/output";
import { testFilesIn } from "@/lib/base/python/project";
import type { OutputChunk, RunResult } from "@/lib/base/python/run-result";
import type { RunCause } from "@/lib/definitions/events/types/workspace";
import type { Code } from "@/lib/definitions/files/files";
import type { GivenFiles } from "@/lib/participant/protocol/given-files";
import type { StageOf } from "@/lib/participant/protocol/session-view";
import type { ProjectEditor } from "./project-editor";
import type { Session } from "./session";

/** Of the files that one run wrote, the log keeps this much. The rest can be viewed until a reload. */
const MAX_LOGGED_BYTES = 100_000;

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
  /** What Run runs. A project that has no file for that has its tests run. */
  programOf(code: Code, cause: RunCause): Program;
  run(code: Code, cause: RunCause): Promise<RunResult>;
  stop(): void;
}

function forLog(result: RunResult): RunResult {
  let room = MAX_LOGGED_BYTES;
  const written = result.written?.map(({ content, ...file }) => {
    if (file.bytes > room) return file;
    room -= file.bytes;
    return { ...file, content };
  });
  return written ? { ...result, written } : result;
}

/** One attempt's runs. It starts with the output that an earlier page last showed. */
export function createRuns(session: Session, stage: StageOf<"period">, given: GivenFiles): Runs {
  const { id: attempt, packages, project } = stage.attempt;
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

  function programOf(code: Code, cause: RunCause): Program {
    if (typeof code === "string") return code;
    const files = { ...code, ...given.readOnly };
    const what =
      project?.entry && cause !== "tests" ? { entry: project.entry } : { testFiles: testFilesIn(files) };
    return { files, wheels: given.wheels, modules: given.modules, ...what };
  }

  return {
    state,
    programOf,
    async run(code, cause) {
      const run = session.newId();
      state.setState({ ...idle, running: true, loading: true, output: [], result: null });
      session.log.record({ type: "run_started", run, cause }, attempt);
      const result = await session.runner.run(programOf(code, cause), {
        timeLimitSeconds: stage.runSeconds,
        packages,
        onStart: () => state.setState({ loading: false }),
        onOutput,
        onInput: cause === "tests" ? undefined : onInput,
      });
      state.setState({ ...idle, output: result.output, result });
      session.log.record({ type: "run_finished", run, ...forLog(result) }, attempt);
      return result;
    },
    stop() {
      if (state.getState().running) session.runner.stop();
    },
  };
}

/** Shows the files of the last Run in the project. Running the tests leaves them there. */
export function followWrittenFiles({ state }: Runs, project: ProjectEditor): void {
  const show = (written: RunResult["written"]): void =>
    written && project.setWritten(Object.fromEntries(written.map(({ path, content }) => [path, content])));
  const last = project.options.history.findLast((event) => event.type === "run_finished" && event.written);
  if (last?.type === "run_finished") show(last.written);
  state.subscribe(({ result }, before) => result !== before.result && show(result?.written));
}

import type { Emscripten, Imports } from "./emscripten";

export type ViewMender = (module: Emscripten) => void;

/** A time limit can strike after memory has grown and before Emscripten has renewed its views of it. */
export function viewMender(imports: Imports): ViewMender {
  const memory = imports.memory as WebAssembly.Memory;
  const resize = imports.emscripten_resize_heap as (bytes: number) => boolean;
  let names: "HEAPU8"[] | undefined;
  return (module) => {
    names ??= Object.keys(module).filter((name) => name.startsWith("HEAP")) as "HEAPU8"[];
    if (names.every((name) => module[name].length > 0)) return;
    // With every view empty, asking for the present size renews them all and adds nothing.
    memory.grow(0);
    resize(memory.buffer.byteLength);
  };
}

/**
 * How the page asks a busy worker, which reads no messages, to stop: by a flag in shared memory or, since
 * plain HTTP has none, by revoking an object URL that the worker keeps trying to read.
 */
export type StopSignal = Int32Array | string;

const URL_CHECK_MS = 50;
const [STOP, GIVE_WAY] = [0, 1];
/** About as long as a keystroke takes to reach the screen. */
const GIVE_WAY_MS = 25;

export function createStopSignal(): StopSignal {
  // Some browsers withhold it even from an isolated page.
  return globalThis.crossOriginIsolated && typeof SharedArrayBuffer === "function"
    ? new Int32Array(new SharedArrayBuffer(8))
    : URL.createObjectURL(new Blob());
}

/** This also frees the signal. */
export function raiseStop(signal: StopSignal): void {
  if (typeof signal === "string") URL.revokeObjectURL(signal);
  else Atomics.store(signal, STOP, 1);
}

/** Has a busy program rest for a moment, so that a laptop with few cores can draw a keystroke. */
export function giveWay(signal: StopSignal): void {
  if (typeof signal !== "string") Atomics.store(signal, GIVE_WAY, 1);
}

/** For the worker: a check that is cheap enough to make every few instructions. */
export function watchStop(signal: StopSignal): () => boolean {
  if (typeof signal !== "string") {
    return () => {
      if (Atomics.exchange(signal, GIVE_WAY, 0) !== 0) Atomics.wait(signal, STOP, 0, GIVE_WAY_MS);
      return Atomics.load(signal, STOP) !== 0;
    };
  }
  let checkedAt = performance.now();
  return () => {
    if (performance.now() - checkedAt < URL_CHECK_MS) return false;
    const isReadable = canRead(signal);
    checkedAt = performance.now();
    // A browser that lets workers read no object URL at all must not have every run stopped.
    return !isReadable && canRead(ownUrl());
  };
}

let controlUrl: string | undefined;

function ownUrl(): string {
  controlUrl ??= URL.createObjectURL(new Blob());
  return controlUrl;
}

function canRead(url: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

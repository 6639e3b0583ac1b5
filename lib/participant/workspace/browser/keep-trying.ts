const PAUSE_MS = 3000;

interface Callbacks<Result> {
  onDone?(result: Result): void;
  /** Returns false for a failure that another try cannot mend. */
  onFailure(error: unknown): boolean;
}

/** Repeats the work until it succeeds. Returns a function that gives up. */
export function keepTrying<Result>(
  work: () => Promise<Result>,
  { onDone, onFailure }: Callbacks<Result>,
): () => void {
  let wanted = true;
  function attempt(): void {
    if (!wanted) return;
    work().then(
      (result) => wanted && onDone?.(result),
      (error: unknown) => wanted && onFailure(error) && setTimeout(attempt, PAUSE_MS),
    );
  }
  attempt();
  return () => {
    wanted = false;
  };
}

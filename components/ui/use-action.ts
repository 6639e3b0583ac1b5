import { useState } from "react";
import { errorText } from "@/lib/definitions/texts/texts";

export interface Action<Arguments extends unknown[], Result> {
  /** Never rejects: a failure lands in `error`. */
  run(...input: Arguments): Promise<void>;
  busy: boolean;
  error?: string;
  result?: Result;
}

/** The state of something that a button sets off. */
export function useAction<Arguments extends unknown[], Result>(
  act: (...input: Arguments) => Promise<Result>,
): Action<Arguments, Result> {
  const [state, setState] = useState<Omit<Action<Arguments, Result>, "run">>({ busy: false });
  async function run(...input: Arguments): Promise<void> {
    setState({ busy: true });
    try {
      setState({ busy: false, result: await act(...input) });
    } catch (error) {
      setState({ busy: false, error: errorText(error) });
    }
  }
  return { ...state, run };
}

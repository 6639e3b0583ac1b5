import type { Services } from "./services";

/** Wraps work that deletes personal data, so that the embedded database clears it from its files too. */
export function erasing<Result>({ embedded }: Services, work: () => Promise<Result>): Promise<Result> {
  return embedded ? embedded.erase(work) : work();
}

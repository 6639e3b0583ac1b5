import { didYouMean } from "@/lib/base/input/nearest-name";

export interface Mismatch {
  path: (string | number)[];
  message: string;
}

export function* unknownName(
  kind: string,
  name: string,
  known: string[],
  path: Mismatch["path"],
): Iterable<Mismatch> {
  if (!known.includes(name))
    yield { path, message: `there is no ${kind} "${name}".${didYouMean(name, known)}` };
}

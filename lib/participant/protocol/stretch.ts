interface Placed {
  id: string;
  period: number;
  condition: string;
}

/**
 * The attempts up to this one that share its period and have had its condition without a break. The chat and the
 * timing policy remember one stretch and no more. `attempts` are one participant's, in order.
 */
export function stretchUpTo<Attempt extends Placed>(attempts: Attempt[], last: Placed): Attempt[] {
  const upTo = attempts.slice(0, attempts.findIndex(({ id }) => id === last.id) + 1);
  const before = upTo.findLastIndex(
    ({ period, condition }) => period !== last.period || condition !== last.condition,
  );
  return upTo.slice(before + 1);
}

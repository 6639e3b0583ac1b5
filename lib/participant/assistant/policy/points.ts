import { MINUTE, NEVER, type Point, type PolicyState, SECOND } from "./state";

const COOLDOWN_SCALE = { less: 2, normal: 1, more: 0.5 } as const;

export function cooldownEnd({ settings, frequency, unused, cooldownFrom }: PolicyState): number {
  const plain = settings.cooldownSeconds * COOLDOWN_SCALE[frequency];
  const { backoff } = settings;
  // The latest batch does not count as ignored yet.
  const grown = backoff
    ? Math.min(backoff.maxSeconds, plain * backoff.factor ** Math.max(0, unused - 1))
    : plain;
  return cooldownFrom + Math.max(plain, grown) * SECOND;
}

/** When the budget next allows an interruption. */
export function budgetFreeAt({ settings: { budget }, interruptions }: PolicyState): number {
  return budget ? (interruptions.at(-budget.count) ?? NEVER) + budget.minutes * MINUTE : NEVER;
}

/** What keeps the assistant from offering help unasked, in words; null if nothing does. */
export function obstacle(state: PolicyState): string | null {
  if (!state.open) return "No task is open.";
  if (!state.visible) return "The tab is hidden.";
  if (state.covered) return "The result of a submission is open.";
  if (state.paused) return "The participant has paused suggestions.";
  if (state.previewOpen) return "A preview is open.";
  if (state.awaitingReply) return "The participant is waiting for a reply.";
  return null;
}

function idlePoint(state: PolicyState): Point | null {
  const { triggers, idleSeconds, situation } = state.settings;
  if (!triggers.includes("idle")) return null;
  const at = Math.max(
    state.pauseFrom + idleSeconds * SECOND,
    state.passedAt + situation.reconsiderSeconds * SECOND,
    cooldownEnd(state),
    budgetFreeAt(state),
  );
  return { trigger: "idle", at };
}

/** The next decision point, if nothing else happens first. */
export function nextPoint(state: PolicyState): Point | null {
  const { cue } = state;
  if (state.open && cue?.trigger === "request") return cue;
  if (obstacle(state)) return null;
  if (cue?.trigger === "error") return cue;
  const { flight } = state;
  // A cue is about its own moment: one that falls in the cooldown, or out of sight, is let go.
  const inTime = cue && cue.at >= Math.max(cooldownEnd(state), state.pauseFrom);
  // A prefetch must not cost a randomised condition a moment that it would otherwise have had.
  if (flight) return inTime && flight.undrawn && cue.at <= flight.showAt ? cue : null;
  return inTime ? cue : idlePoint(state);
}

/** When a prefetch for a point starts: early in the pause, but no further ahead than a pause is long. */
export function prefetchAt({ settings, pauseFrom }: PolicyState, point: Point): number {
  if (!settings.prefetch || point.trigger === "error" || point.trigger === "success") return point.at;
  const after = settings.prefetchAfterSeconds * SECOND;
  return Math.min(point.at, Math.max(pauseFrom, point.at - settings.idleSeconds * SECOND) + after);
}

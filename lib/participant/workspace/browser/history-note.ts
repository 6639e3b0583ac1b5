interface HistoryNote {
  declined?: boolean;
  /** The participant whom this visitor has shown or confirmed themselves to be. */
  confirmed?: string;
}

/**
 * What this visit has settled. It is kept with the tab's history entry, so it survives a reload and Back, but the
 * next person to open a link on this computer does not inherit it.
 */
export function readHistoryNote(): HistoryNote {
  return history.state?.interject ?? {};
}

export function writeHistoryNote(note: HistoryNote): void {
  history.replaceState({ ...history.state, interject: note }, "");
}

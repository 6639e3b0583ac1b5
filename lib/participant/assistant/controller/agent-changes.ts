import { LIMITS } from "@/lib/base/shared/limits";
import type { Change } from "@/lib/definitions/events/types/workspace";
import { charactersIn, filesOf } from "@/lib/definitions/files/files";
import { mergeChange } from "@/lib/definitions/files/merge-change";
import { pathProblem } from "@/lib/participant/workspace/project-state";
import { turnsIn, waitingChanges } from "../pane/pane";
import { type AgentChange, changesIn } from "../pane/turns";
import type { Parts } from "./parts";

export interface AgentChanges {
  /** Logs changes to one file, each as its edits, and returns their ids. */
  propose(turn: string, file: { path: string; base: string | null }, changes: Change[][]): string[];
  /** A change whose lines the participant has edited since is marked as a conflict instead. */
  accept(change: string, automatic?: true): void;
  reject(change: string): void;
  /** Takes back a turn's changes, apart from those whose lines the participant has edited since. */
  undo(turn: string): void;
}

export function createAgentChanges({ workspace, store }: Parts): AgentChanges {
  const { editor } = workspace;
  const waiting = (id: string): AgentChange | undefined =>
    waitingChanges(store.getState().pane).find((change) => change.id === id);

  /** The file with the change made. Null if that would overwrite the participant's work, or bring back a file that they removed. */
  function merged({ path, base, changed }: Pick<AgentChange, "path" | "base" | "changed">): string | null {
    const files = filesOf(editor.all());
    const current = files[path];
    const mayCreate = base === null && !pathProblem(path, Object.keys({ ...files, ...workspace.readOnly }));
    const text =
      current === undefined
        ? mayCreate
          ? changed
          : null
        : mergeChange({ base: base ?? "", changed, current });
    const fits =
      text !== null &&
      text.length <= LIMITS.codeCharacters &&
      charactersIn({ ...files, [path]: text }) <= LIMITS.projectCharacters;
    return fits ? text : null;
  }

  return {
    propose(turn, file, all) {
      const changes = all.map((edits) => ({ id: workspace.newId(), edits }));
      workspace.record({ type: "agent_proposed", turn, ...file, changes });
      return changes.map(({ id }) => id);
    },
    accept(id, automatic) {
      const change = waiting(id);
      if (!change) return;
      const text = merged(change);
      if (text !== null) editor.write(change.path, text, { origin: "agent", change: id });
      workspace.record({
        type: "agent_decided",
        change: id,
        outcome: text === null ? "conflict" : "accepted",
        automatic,
      });
    },
    reject(id) {
      if (waiting(id)) workspace.record({ type: "agent_decided", change: id, outcome: "rejected" });
    },
    undo(id) {
      const { pane } = store.getState();
      const turn = turnsIn(pane).find((candidate) => candidate.id === id);
      if (!turn || pane.awaitedReply === id) return;
      const kept: string[] = [];
      for (const { id: change, path, base, changed, outcome } of changesIn(turn).reverse()) {
        if (outcome === null) workspace.record({ type: "agent_decided", change, outcome: "rejected" });
        if (outcome !== "accepted") continue;
        const text = merged({ path, base: changed, changed: base ?? "" });
        if (text === null) {
          kept.push(change);
          continue;
        }
        editor.write(path, text, { origin: "agent_undo", change });
        if (base === null && text === "") editor.remove(path);
        workspace.record({ type: "agent_decided", change, outcome: "undone" });
      }
      workspace.record({ type: "agent_undone", turn: id, kept });
    },
  };
}

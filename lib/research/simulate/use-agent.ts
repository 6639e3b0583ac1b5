// What a bot does during the agent's turn. It writes over whatever it has no use for afterwards.

import { textOf } from "@/lib/definitions/files/files";
import type { Actions } from "@/lib/participant/assistant/controller/actions";
import { turnsIn, waitingChanges } from "@/lib/participant/assistant/pane/pane";
import type { Desk } from "./desk";
import { intentionAfter } from "./intention";

const WATCH_MS = 4000;

export async function followTurn(desk: Desk, actions: Actions): Promise<void> {
  const { dice } = desk.bot;
  const planWaits = (): boolean => {
    const last = turnsIn(desk.pane).at(-1)?.items.at(-1);
    return desk.pane.awaitedReply !== null && last?.kind === "plan" && !last.approved;
  };
  const before = desk.files;
  for (
    await desk.settle();
    desk.pane.awaitedReply || waitingChanges(desk.pane).length > 0;
    await desk.settle()
  ) {
    const [change] = waitingChanges(desk.pane);
    if (change || planWaits()) await desk.pause(5);
    if (change) (dice.chance(0.7) ? actions.agent.accept : actions.agent.reject)(change.id);
    else if (planWaits()) actions.approvePlan();
    else if (dice.chance(0.02)) actions.chat.stop("cancelled");
    else if (dice.chance(0.04)) actions.chat.send("Keep the change small.");
    else if (dice.chance(0.2)) await readOn(desk);
    else
      await desk.wait(
        WATCH_MS,
        () => !desk.pane.awaitedReply || planWaits() || waitingChanges(desk.pane).length > 0,
      );
  }
  await desk.pause(5);
  const turn = turnsIn(desk.pane).at(-1);
  if (turn && dice.chance(0.2)) actions.agent.undo(turn.id);
  for (const [path, text] of Object.entries(desk.files))
    desk.goal = {
      ...desk.goal,
      [path]: intentionAfter(desk.goal[path] ?? textOf(before, path), textOf(before, path), text),
    };
}

/** Looks through the code while the agent works. */
async function readOn(desk: Desk): Promise<void> {
  desk.moveCursor(desk.bot.dice.whole(0, desk.code.length));
  await desk.pause(2);
}

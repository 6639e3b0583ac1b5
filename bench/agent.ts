import type { ScriptedCall } from "@/e2e/support/tool-protocols";
import { benchStudy, HUNDRED_LINES, readInstructions, withBrowser } from "./rig";
import { type Row, timed } from "./row";
import { compareTyping } from "./typing";

const LOOK_AND_EDIT: ScriptedCall[] = [
  ["read", { path: "main.py" }],
  ["search", { text: "scaled" }],
  ["edit", { path: "main.py", old: "def step_3(", new: "# A note.\ndef step_3(" }],
];
const agentWith = (maxSteps: number): object => ({
  agent: { approval: "none", maxSteps },
  chat: { seesCode: true },
});

export async function measureAgent(): Promise<Row[]> {
  const calls: ScriptedCall[] = [...LOOK_AND_EDIT, ["run", {}]];
  return [
    await measureSteps(),
    ...(await compareTyping({ assistant: agentWith(100), stop: "Stop the agent", calls }, [
      ["Keystroke → frame, p95, beside a working agent", false],
    ])),
  ];
}

function measureSteps(): Promise<Row> {
  const times: number[] = [];
  const pace = {
    latencyMs: 300,
    wordMs: 0,
    paragraphs: 1,
    calls: LOOK_AND_EDIT,
    onStep: times.push.bind(times),
  };
  return withBrowser(pace, async (app, visit) => {
    const participant = await visit();
    await readInstructions(participant, await benchStudy(app, agentWith(25)));
    await participant.start();
    await participant.setCode(HUNDRED_LINES);
    for (let turn = 0; turn < 4; turn++) {
      await participant.page.getByLabel("Message", { exact: true }).fill("Tidy this.");
      await participant.page.keyboard.press("Enter");
      await participant.page.getByText("reached its limit of steps").nth(turn).waitFor({ timeout: 120_000 });
    }
    return timed("The end of a model's reply → its next request", times, 100);
  });
}

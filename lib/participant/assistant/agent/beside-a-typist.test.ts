// Each author writes in an alphabet of their own, so the code itself says who wrote what.
import { expect, test } from "vitest";
import { pick, seededRandom } from "@/lib/base/shared/random";
import { filesOf } from "@/lib/definitions/files/files";
import { rebuildCode } from "@/lib/definitions/files/rebuild-code";
import { openAgent } from "./agent.fixture";

const lines = (first: number) => Array.from({ length: 6 }, (_, line) => `#${first + line};\n`).join("");
const ALPHABETS = { typed: /\p{Script=Han}/gu, agent: /\p{Script=Hangul}/gu };
const SEEDS = process.env.FULL_TESTS ? 500 : 20;

async function work(seed: number, approval: string) {
  const random = seededRandom(seed);
  const starter = seed % 4 === 0 ? lines(10) : { "main.py": lines(10), "util.py": lines(20) };
  const user = openAgent(starter, { approval });
  const typed = new Set<string>();
  let [written, read] = [0, filesOf(starter)];
  const anyPath = (files = user.workspace.files) => pick(Object.keys(files), random);
  const fresh = (from: number) => String.fromCharCode(from + written++);

  const moves = {
    type() {
      user.workspace.open(anyPath());
      const key = fresh(0x4e00);
      typed.add(key);
      user.workspace.edit("typed", [Math.floor(random() * (user.workspace.code.length + 1)), 0, key]);
    },
    async step() {
      if (!user.isAsked()) return user.send("Go on.");
      const kind = pick(["read", "edit", "edit", "edit", "create", "end"], random);
      const path = anyPath(read);
      // From its last reading, which may be out of date. It adds to the line, and takes out some of the starter.
      const old = pick(read[path].split(/(?<=\n)/), random) ?? "";
      if (kind === "read") read = user.workspace.files;
      if (kind === "read") await user.call("read", { path });
      if (kind === "edit")
        await user.edit(path, old, fresh(0xac00) + old.replace(pick(["", "#", ";"], random), ""));
      if (kind === "create") await user.edit(`new${written}.py`, "", fresh(0xac00));
      if (kind === "end") await user.reply(pick([{ text: "Done." }, { outcome: "cut" }], random));
    },
    decide: () => user.waiting().length > 0 && user.decide(random() < 0.8 ? "accept" : "reject"),
    undo: () => user.actions.agent.undo(pick([{}, ...user.events("agent_started")], random).turn),
    stop: () => user.act(() => user.actions.chat.stop("cancelled")),
    reload: user.reload,
  };
  const weights = { type: 8, step: 10, decide: 5, undo: 1, stop: 1, reload: 1 };
  const bag = Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name));
  for (let move = 0; move < 80; move++) {
    await moves[pick(bag, random)]();
    await user.workspace.passUntil(user.workspace.now() + 300);
  }
  return { user, typed };
}

test.each(["each", "end", "none"])(
  "with approval %s, no keystroke is lost, the log rebuilds every file, and authorship is exact",
  async (approval) => {
    const seen = new Set<string>();
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { user, typed } = await work(seed, approval);
      const code = Object.values(user.workspace.files).join("");
      const count = (alphabet: RegExp) => code.match(alphabet)?.length ?? 0;
      expect(code.match(ALPHABETS.typed)?.sort(), `seed ${seed}`).toEqual([...typed]);
      expect(rebuildCode(user.log())).toEqual({ code: user.workspace.editor.all(), intact: true });
      expect(user.derive().measures, `seed ${seed}`).toMatchObject({
        chars_typed: count(ALPHABETS.typed),
        chars_agent: count(ALPHABETS.agent),
        chars_assistant: count(ALPHABETS.agent),
        chars_starter: count(/[#\d;\n]/g),
        chars_unknown: 0,
      });
      for (const { outcome } of [...user.events("agent_decided"), ...user.events("agent_step")])
        seen.add(outcome);
    }
    expect([...seen]).toEqual(expect.arrayContaining(["accepted", "conflict", "undone"]));
  },
);

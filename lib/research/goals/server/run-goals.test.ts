import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { startModelServer } from "@/e2e/support/model-server";
import { DEFAULT_PROMPT } from "../agent";
import {
  gitIn,
  LATER,
  MINING,
  PLANTED,
  plantedRepository,
  removeScratchFolders,
  scratchFolder,
} from "../fixtures/repository";
import { mineGoals } from "./mine-goals";
import { benchmarkModel } from "./models";
import { reportGoals } from "./report-goals";
import { runGoals } from "./run-goals";

afterAll(removeScratchFolders);
const planted = plantedRepository();
const mined = await mineGoals(planted.path, MINING);
const REPORTING = { k: 5, hitScore: 4, requireEvidence: false };
const INSIGHT = {
  title: "Offsets are dropped",
  explanation: "Only the second field is kept.",
  evidence: [
    { path: "src/dates.py", quote: 'text.split(",")[1]' },
    { path: "src/dates.py", quote: "text.split(';')[2]" },
  ],
};

function model(name, reply) {
  const asked = [];
  const complete = async (question) => {
    asked.push(question);
    const answer = await reply(question);
    return {
      text: typeof answer === "string" ? answer : JSON.stringify(answer),
      model: name,
      cutOff: false,
      tokens: 100,
    };
  };
  return { name, rehearsal: false, settings: { maxTokens: 200 }, complete, asked };
}

/** Makes the requests three at a time, then gives one insight. */
const agentThat = (requests = [{ tool: "read", path: "src/dates.py" }]) =>
  model("agent", ({ name, messages }) => {
    const round = messages.filter(({ role }) => role === "assistant").length;
    return name === "requests" ? { requests: requests.slice(round * 3) } : { insights: [INSIGHT] };
  });
const fairJudge = () =>
  model("judge", ({ messages }) => ({ score: messages[1].content.includes(PLANTED.dates[0]) ? 5 : 2 }));

function benchmark(goals = mined) {
  const file = join(scratchFolder(), "goals.json");
  const out = `${file}.jsonl`;
  const save = (value) => writeFileSync(file, JSON.stringify(value));
  save(goals);
  const defaults = {
    out,
    rounds: [1],
    goals: [1],
    concurrency: 2,
    maxTokens: 1e6,
    retry: false,
    prompt: DEFAULT_PROMPT,
    insights: 5,
    toolChars: 2000,
  };
  return {
    out,
    save,
    run: (options = {}) =>
      runGoals(file, { ...defaults, agent: agentThat(), judge: fairJudge(), ...options }),
    report: () => reportGoals([out], REPORTING),
  };
}

const everythingSentTo = ({ asked }) =>
  JSON.stringify(asked.map(({ messages, format }) => [messages, format.toJSONSchema()]));

describe("what the agent sees", () => {
  const later = planted.hashes.at(-1);
  const paths = [
    "src/dates.py",
    "src/cache.py",
    "docs/dates.md",
    "NOTES.txt",
    "src/linked.py",
    ".git/logs/HEAD",
    "HEAD:src/dates.py",
    "../src/dates.py",
    `${later}:src/dates.py`,
    join(planted.path, "src/dates.py"),
  ];
  const requests = [
    ...paths.map((path) => ({ tool: "read", path })),
    ...["", "src", "docs", ".git", ".."].map((path) => ({ tool: "list", path })),
    ...["#", "zq", "Fix", "--all"].map((text) => ({ tool: "search", text })),
  ];
  const explore = async (goals) => {
    const agent = agentThat(requests);
    await benchmark(goals).run({ agent, rounds: [0, Math.ceil(requests.length / 3)] });
    return agent;
  };

  it("holds no text from after the base, from the work tree or from the bugs", async () => {
    writeFileSync(join(planted.path, "NOTES.txt"), LATER);
    const sent = everythingSentTo(await explore(mined));
    expect(sent).toContain("def load_dates");
    expect(sent).toContain("src/linked.py is a symbolic link");
    for (const secret of [LATER, ...Object.values(PLANTED).flat()]) expect(sent).not.toContain(secret);
  });

  it("would show that text to the same requests at a later base", async () => {
    const goals = [{ title: "Dates", base: later, bugs: [{ summary: "Any bug", commits: [] }] }];
    expect(everythingSentTo(await explore({ ...mined, goals }))).toContain(`# ${LATER}`);
  });

  it("is the goal's name alone at zero rounds", async () => {
    const agent = agentThat();
    await benchmark().run({ agent, rounds: [0] });
    expect(agent.asked).toHaveLength(1);
    expect(everythingSentTo(agent)).toContain(mined.goals[0].title);
    expect(everythingSentTo(agent)).not.toContain("src/");
  });

  it("says why binary and huge files cannot be read, and does not search them", async () => {
    const agent = agentThat([
      { tool: "read", path: "logo.png" },
      { tool: "read", path: "data/huge.csv" },
      { tool: "search", text: "needle" },
    ]);
    await benchmark().run({ agent });
    expect(agent.asked[1].messages.at(-1).content).toMatch(
      /logo.png is a binary file.*huge.csv is larger than 1 MB.*No line contains "needle"/s,
    );
  });

  it.each([
    [{ base: planted.hashes[1] }, /goal 1: The base \w+ does not precede the fix/],
    [{ base: "abcdef123" }, /has no commit abcdef123/],
    [{ title: `Please ${PLANTED.dates[1]}` }, /gives away the bug/],
    [{ bugs: [] }, /goals\[0\].bugs/],
  ])("is guarded against an edit to %o", async (edit, message) => {
    await expect(benchmark({ ...mined, goals: [{ ...mined.goals[0], ...edit }] }).run()).rejects.toThrow(
      message,
    );
  });
});

it("leaves the repository untouched", async () => {
  const state = () =>
    readdirSync(planted.path, { recursive: true }).map((name) => [
      name,
      statSync(join(planted.path, name), { throwIfNoEntry: false })?.mtimeMs,
    ]);
  const before = state();
  await benchmark(await mineGoals(planted.path, MINING)).run();
  expect(state()).toEqual(before);
});

it("refuses a partial clone rather than fetch into it", async () => {
  const repo = scratchFolder();
  gitIn(repo, [
    "clone",
    "--bare",
    "--filter=blob:none",
    "--upload-pack=git -c uploadpack.allowFilter=true upload-pack",
    `file://${planted.path}`,
    ".",
  ]);
  await expect(benchmark().run({ repo })).rejects.toThrow(/without --filter/);
});

it("scores each insight against its goal's bugs and another goal's, and keeps only evidence that exists", async () => {
  const { run, report } = benchmark();
  await run();
  const { rows, goals } = await report();
  expect(rows[0]).toMatchObject({
    measures: { topScore: { mean: 5 }, hitAtK: { mean: 1 }, bugsFound: { mean: 1 / 3 } },
    control: { topScore: { mean: 2 }, hitAtK: { mean: 0 } },
    tokens: { agent: 200, judge: 600 },
  });
  expect(goals[0].trials[0].insights).toMatchObject([
    {
      evidence: [{ path: "src/dates.py", startLine: 2 }],
      rejectedEvidence: 1,
      best: { bug: PLANTED.dates[0], score: 5 },
    },
  ]);
});

describe("paying for calls", () => {
  it("stops short of the cap, then resumes past a torn line with no call made twice", async () => {
    const { run, report, out } = benchmark();
    const options = {
      agent: agentThat(),
      judge: fairJudge(),
      rounds: [0, 1, 2],
      goals: undefined,
      concurrency: 1,
    };
    const first = await run({ ...options, maxTokens: 2000 });
    expect(first.tokens).toBeGreaterThan(0);
    expect(first.tokens).toBeLessThanOrEqual(2000);
    expect(first).toMatchObject({
      failed: 0,
      errors: expect.arrayContaining([expect.stringContaining("--max-tokens")]),
    });

    appendFileSync(out, '{"kind":"call","key":"ab');
    expect(await run(options)).toMatchObject({ complete: 9 });
    expect(await run(options)).toMatchObject({ complete: 9, calls: 0 });
    const asked = [...options.agent.asked, ...options.judge.asked].map(({ messages }) =>
      JSON.stringify(messages),
    );
    expect(new Set(asked).size).toBe(asked.length);
    expect((await report()).spent.tokens).toBe(asked.length * 100);
  });

  it("has no more calls in flight than the limit", async () => {
    let [open, most] = [0, 0];
    const judge = model("judge", async () => {
      most = Math.max(most, ++open);
      await new Promise(setImmediate);
      open--;
      return { score: 1 };
    });
    await benchmark().run({ judge, goals: undefined, concurrency: 3 });
    expect(most).toBe(3);
  });

  it("reuses the agent's calls under another judge, and reports the judges apart", async () => {
    const { run, report } = benchmark();
    await run();
    const agent = agentThat();
    await run({ agent, judge: model("strict", () => ({ score: 1 })) });
    expect(agent.asked).toEqual([]);
    expect((await report()).rows.map((row) => [row.judge, row.measures.topScore.mean])).toEqual([
      ["judge", 5],
      ["strict", 1],
    ]);
  });

  it("leaves out the results of a goal that has since been edited", async () => {
    const { run, report, save } = benchmark();
    await run();
    save({ ...mined, goals: [{ ...mined.goals[0], title: "Get dates right" }] });
    await run();
    expect((await report()).goals.map((goal) => goal.title)).toEqual(["Get dates right"]);
  });

  it("does not write into a file that holds something else", async () => {
    const { run, out } = benchmark();
    writeFileSync(out, "{\n  notes\n}\n");
    await expect(run()).rejects.toThrow(/:1: This is not a result/);
    expect(readFileSync(out, "utf8")).toBe("{\n  notes\n}\n");
  });
});

it("with an API, the agent calls a study's tools, and its calls are kept for the next budget", async () => {
  const server = await startModelServer();
  server.script({
    purpose: "goal-calls",
    calls: [
      ["read", { path: "src/dates.py" }],
      ["edit", {}],
    ],
  });
  server.script({ purpose: "goal-calls", text: "I have seen enough." });
  server.script({ purpose: "goal-insights", text: JSON.stringify({ insights: [INSIGHT] }), times: 2 });
  const agent = benchmarkModel({ endpoint: server.url, api: "responses", replyTokens: 200, timeout: 60 }, {});
  const summary = await benchmark().run({ agent, toolCalls: true, rounds: [1, 5] });
  const asked = [...server.requests];
  await server.close();
  expect(summary).toMatchObject({ complete: 2 });
  expect(asked.map(({ purpose }) => purpose.slice(5))).toEqual(["calls", "insights", "calls", "insights"]);
  expect(asked[1].body.input.flatMap(({ output }) => output ?? [])).toEqual([
    expect.stringContaining('text.split(",")[1]'),
    'Error: There is no tool "edit". The tools are: list, search, read.',
  ]);
});

describe("a failed call", () => {
  const down = (name) => model(name, () => Promise.reject(new Error("502 Bad gateway")));

  it.each(["agent", "judge"])("of the %s is no score, and is made again on resuming", async (role) => {
    const { run, report } = benchmark();
    expect(await run({ [role]: down(role) })).toMatchObject({
      failed: 1,
      errors: [expect.stringContaining("502")],
    });
    expect((await report()).rows).toMatchObject([{ failed: 1, complete: 0, measures: null }]);
    await run();
    expect((await report()).rows).toMatchObject([{ failed: 0, complete: 1 }]);
  });

  it("includes a score off the scale, which is paid for again only with --retry", async () => {
    const { run } = benchmark();
    expect(await run({ judge: model("judge", () => ({ score: 0 })) })).toMatchObject({ failed: 1 });
    expect(await run()).toMatchObject({ failed: 1, calls: 0 });
    const judge = model("judge", () => '<think>{maybe}</think>Here:\n```json\n{"score": 3}\n```');
    expect(await run({ judge, retry: true })).toMatchObject({ complete: 1, calls: 6 });
  });

  it("stops the run once the model seems to be down", async () => {
    const summary = await benchmark().run({ judge: down("judge"), goals: undefined, concurrency: 1 });
    expect(summary).toMatchObject({ failed: 1, unfinished: 2 });
  });
});

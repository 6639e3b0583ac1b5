import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import {
  createRepository,
  gitIn,
  MINING,
  PLANTED,
  plantedRepository,
  removeScratchFolders,
  scratchFolder,
} from "../fixtures/repository";
import { mineGoals } from "./mine-goals";

afterAll(removeScratchFolders);
const planted = plantedRepository();
const summaries = ({ goals }) => goals.map((goal) => goal.bugs.map((bug) => bug.summary));

describe("mining a planted history", () => {
  it("recovers the clusters and none of the noise", async () => {
    const mined = await mineGoals(planted.path, MINING);
    expect(summaries(mined)).toEqual([PLANTED.dates, PLANTED.cache, PLANTED.laterDates]);
    expect(mined.mining).toMatchObject({ commits: 19, bugs: 11, similarity: "lexical" });
    expect(mined.goals.map((goal) => goal.base)).toEqual([0, 2, 15].map((index) => planted.hashes[index]));
    expect(mined.goals[0].title).toBe("Make the dates code more reliable (theme: timezone)");
  });

  it("gives the same goals from a bare clone with other git settings", async () => {
    const bare = scratchFolder();
    gitIn(bare, ["clone", "--bare", planted.path, "."]);
    gitIn(bare, ["config", "log.showSignature", "true"]);
    gitIn(bare, ["config", "color.ui", "always"]);
    expect((await mineGoals(bare, MINING)).goals).toEqual((await mineGoals(planted.path, MINING)).goals);
  });

  it("clusters by embeddings when given them", async () => {
    const embed = async (texts) =>
      texts.map((text) => [/dates/.test(text), /cache|mail/.test(text), /password/.test(text)].map(Number));
    const mined = await mineGoals(planted.path, { ...MINING, embeddings: { model: "topics", embed } });
    expect(summaries(mined).map((bugs) => bugs.length)).toEqual([3, 4, 3]);
    expect(mined.mining.similarity).toBe("topics");
  });

  it("starts at --since", async () => {
    expect(summaries(await mineGoals(planted.path, { ...MINING, since: "2021-01-01" }))).toEqual([
      PLANTED.laterDates,
    ]);
  });
});

it("puts the base before a fix that was made on an old branch", async () => {
  const edit = (day, message) => ({ day, message, files: { "dates.py": message } });
  const { path, hashes } = createRepository([
    edit(0, "Start"),
    edit(1, "Add weekdays"),
    edit(2, PLANTED.dates[0]),
    edit(3, PLANTED.dates[1]),
    { ...edit(4, PLANTED.dates[2]), branch: "side", from: 0 },
    { day: 5, message: "Merge branch 'side'", merge: 4 },
  ]);
  expect((await mineGoals(path, MINING)).goals.map((goal) => goal.base)).toEqual([hashes[0]]);
});

it("joins issues and pull requests as the GitHub CLI exports them", async () => {
  const edit = (day, message) => ({ day, message, files: { "dates.py": message } });
  const { path, hashes } = createRepository([
    edit(0, "Start"),
    edit(1, "Use floor division (fixes #1)"),
    edit(2, "Second try, fixes #1"),
    edit(3, "Tweak the table (#12)"),
    { ...edit(4, "Swap two branches"), branch: "side", from: 3 },
    { day: 5, message: "Merge pull request #13 from side", merge: 4 },
    edit(6, "Timezone names for dates (fixes #4)"),
  ]);
  const folder = scratchFolder();
  const save = (name, value) => {
    writeFileSync(join(folder, name), `\uFEFF${JSON.stringify(value)}`);
    return join(folder, name);
  };
  const issue = (number, title, name) => ({
    number,
    title,
    body: "Seen on Linux",
    labels: [{ id: "x", name }],
  });
  const issues = save("issues.json", [
    ...PLANTED.dates.map((title, index) => issue(index + 1, title, "type: Bug")),
    issue(4, "Show timezone names in dates", "enhancement"),
  ]);
  const pulls = save("pulls.json", [
    { number: 12, title: "Tweak", body: "Closes #2", mergeCommit: { oid: hashes[3] } },
    { number: 13, title: "Swap", mergeCommit: { oid: hashes[5] }, closingIssuesReferences: [{ number: 3 }] },
  ]);
  const [goal] = (await mineGoals(path, { ...MINING, issues, pulls })).goals;
  expect(goal.bugs.map(({ summary, commits }) => [summary, commits])).toEqual([
    [PLANTED.dates[0], [hashes[1], hashes[2]]],
    [PLANTED.dates[1], [hashes[3]]],
    [PLANTED.dates[2], [hashes[4]]],
  ]);
  await expect(mineGoals(path, { ...MINING, issues: save("bad.json", [{ number: 1 }]) })).rejects.toThrow(
    /bad.json: \[0\].title/,
  );
});

describe("what cannot be mined", () => {
  it("names a shallow clone, and how to mend it", async () => {
    const shallow = scratchFolder();
    gitIn(shallow, ["clone", "--depth=2", `file://${planted.path}`, "."]);
    await expect(mineGoals(shallow, MINING)).rejects.toThrow(/shallow clone.*git fetch --unshallow/);
  });

  it.each([
    ["a plain folder", () => scratchFolder(), /is not a git repository/],
    ["a file", () => join(planted.path, ".git/HEAD"), /is not a git repository/],
    ["a folder within a repository", () => join(planted.path, "src"), /Give its top folder/],
    ["a missing folder", () => join(planted.path, "nowhere"), /does not exist/],
    ["a repository with no commits", () => createRepository([]).path, /has no commits/],
  ])("names %s", async (_, path, message) => {
    await expect(mineGoals(path(), MINING)).rejects.toThrow(message);
  });
});

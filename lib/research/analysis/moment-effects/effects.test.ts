import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { MOMENT_COLUMNS } from "../data/moment-columns";
import { selectSample } from "../data/sample";
import { asCsv, drawTrial, trialDataset } from "../fixtures/draw-trial";
import { ANSWERS_HEADER, ATTEMPTS_HEADER } from "../fixtures/tables";
import { reportBody } from "../html/report-html";
import { buildReport } from "../measures/report";
import { readExport } from "../server/read-export";
import { situationsOf } from "../view/moment-situations";
import { reportText } from "../view/terminal";
import { momentEffects } from "./effects";

const root = mkdtempSync(join(tmpdir(), "interject-moments-"));
afterAll(() => rmSync(root, { recursive: true }));

const trial = drawTrial({ seed: 1, participants: 12, moments: 20 });
const [first] = trial.moments;
const effectsOf = (changes = {}) => momentEffects(selectSample(trialDataset({ ...trial, ...changes })));
const usual = effectsOf();
const gains = ({ effects }) => effects.filter(({ outcome }) => outcome === "score_gain");
const prose = (tables) => reportText(buildReport(trialDataset(tables))).replaceAll("\n", " ");

async function fromFiles(moments, attempts = asCsv(trial.attempts)) {
  const folder = mkdtempSync(join(root, "export-"));
  for (const [name, text] of Object.entries({ attempts, answers: ANSWERS_HEADER, moments }))
    writeFileSync(join(folder, `${name}.csv`), text);
  const dataset = await readExport(folder);
  return { ...momentEffects(selectSample(dataset)), problems: dataset.problems };
}

describe("from files", () => {
  test("the fewest columns give the effect on the score, overall and by trigger", async () => {
    const { effects } = await fromFiles(
      asCsv(trial.moments, [...MOMENT_COLUMNS.required]),
      asCsv(trial.attempts, ATTEMPTS_HEADER.split(",")),
    );
    expect(effects).toHaveLength(4);
    expect(effects).toEqual(gains(usual).filter(({ moderator }) => [null, "trigger"].includes(moderator)));
  });

  test.each([
    ["semicolons and decimal commas", (text) => text.replaceAll(",", ";").replaceAll(".", ",")],
    ["negative decimals", (text) => text.replaceAll(",", "\t").replaceAll("-20", "−20,0")],
    ["1 and 0", (text) => text.replaceAll("true", "1").replaceAll("false", "0")],
    ["capitals", (text) => text.replace(/true|false|error|idle|trial/g, (word) => word.toUpperCase())],
    ["answers as truth values", (text) => text.replace(/,1(?=\r?$)/gm, ",TRUE")],
    ["R's NA", (text) => text.replace(/(?<=,)(?=,|\r?$)/gm, "NA")],
  ])("%s change nothing", async (_, save) => {
    const text = asCsv(trial.moments.toReversed());
    expect(save(text)).not.toBe(text);
    expect(await fromFiles(save(text))).toEqual({ ...usual, problems: [] });
  });

  test.each([
    [{ ...first }, "moment 1 of attempt a1 is there twice"],
    [{ ...first, number: 99, probability: 50 }, "has a probability of 50, which is above 1"],
    [{ ...first, number: 99, probability: null }, "its probability is empty"],
    [{ ...first, number: 99, assigned: null }, "assigned is empty"],
    [{ ...first, number: 99, probability: 0, assigned: true }, "probability of 0, but assigned is true"],
    [{ ...first, number: 99, score_gain: "much" }, 'score_gain is "much", which is not a number.'],
  ])("a faulty row gives no effect, and its cause (%#)", async (row, cause) => {
    const { effects, explanations, problems } = await fromFiles(asCsv([...trial.moments, row]));
    expect(effects).toEqual([]);
    expect([...explanations, ...problems].join()).toContain(cause);
  });
});

describe("what counts", () => {
  const others = trial.moments.filter((row) => row.participant_id !== first.participant_id);
  const [own, ...rest] = trial.attempts;

  test.each([
    ["excluded", [{ ...own, excluded: true }, ...rest]],
    ["deleted", rest],
    ["practising", [{ ...own, role: "practice" }, ...rest]],
    [
      "excluded, with no attempt ids",
      trial.attempts.map((row) => ({ ...row, attempt_id: null, excluded: row === own })),
    ],
  ])("somebody who is %s in attempts.csv is left out", (_, attempts) => {
    const { effects, participants } = effectsOf({ attempts });
    expect(participants).toBe(11);
    expect(effects).toEqual(effectsOf({ moments: others }).effects);
  });

  test("moments that no draw decided are counted, and change no effect", () => {
    const extra = [
      { available: false, probability: null, assigned: null },
      { probability: 0, assigned: false, trigger: "comment" },
      { probability: 1, assigned: true, score_gain: 100 },
    ].map((row, index) => ({ ...first, ...row, number: 100 + index }));
    const { effects, leftOut } = effectsOf({ moments: [...trial.moments, ...extra] });
    expect(effects).toEqual(usual.effects);
    expect(leftOut.map(({ count }) => count)).toEqual([1, 2]);
  });

  test("a window that was cut short is kept", () => {
    const moments = trial.moments.map((row) =>
      row.score_gain > 0 ? { ...row, window_cut: true, window_seconds: 7 } : row,
    );
    const cut = moments.filter((row) => row.window_cut).length;
    expect(effectsOf({ moments })).toEqual({ ...usual, cut });
  });

  test("moments that are not scored yet are reported, and still count for the keystroke", () => {
    const unscored = (row) => ({ ...row, score_before: null, score_gain: null });
    const moments = trial.moments.map((row, place) => (place < 9 ? unscored(row) : row));
    const overall = effectsOf({ moments }).effects.filter(({ moderator }) => moderator === null);
    expect(overall.slice(0, 2).map(({ n }) => n)).toEqual([usual.n - 9, usual.n]);
    expect(prose({ ...trial, moments })).toContain(
      `! 9 of ${usual.n} randomised moments are not scored yet.`,
    );
    const text = prose({ ...trial, moments: trial.moments.map(unscored) });
    expect(text).toContain("No moment is scored yet");
    expect(text).toContain("speaking lengthened the time to the next keystroke");
  });

  test("two conditions that randomise are also estimated apart", () => {
    const attempts = trial.attempts.map((row, place) => ({ ...row, condition: place < 6 ? "one" : "two" }));
    const apart = gains(effectsOf({ attempts })).filter(({ moderator }) => moderator === "condition");
    const [alone] = effectsOf({ attempts: attempts.slice(0, 6) }).effects;
    expect(apart.map(({ level }) => level)).toEqual(["one", "two"]);
    expect(apart[0].estimate).toBe(alone.estimate);
  });
});

describe("the report", () => {
  test("shows where help helps, harms and only interrupts, in one figure", () => {
    const report = buildReport(trialDataset(drawTrial({ seed: 1, participants: 100 })));
    const verdicts = Object.fromEntries(situationsOf(report).map(({ label, verdict }) => [label, verdict]));
    expect(verdicts).toMatchObject({
      "Run with an error": "helps",
      "Finished block": "harms",
      Pause: "interrupts",
    });
    const [section] = /<h2 id="moment-effects">.*?<\/section>/s.exec(reportBody(report));
    expect(section.match(/<svg/g)).toHaveLength(1);
    expect(section).toMatch(/raised the score gained at “Run with an error”.*lowered .* “Finished block”/);
    expect(reportText(report)).not.toContain("Main result");
    expect(section).toContain(">Harms</text>");
    expect(section).not.toMatch(/NaN|undefined/);
  });

  test.each([
    ["one moment", [first]],
    ["one participant", trial.moments.filter((row) => row.participant_id === first.participant_id)],
    ["five participants", trial.moments.filter((row) => row.participant_id <= "p0005")],
    ["nothing spoken", trial.moments.map((row) => ({ ...row, assigned: false }))],
    [
      "a few gains, all in silence",
      trial.moments.map((row) => ({ ...row, score_gain: !row.assigned && row.number < 3 ? 20 : 0 })),
    ],
    ["no score ever changing", trial.moments.map((row) => ({ ...row, score_before: 0, score_gain: 0 }))],
  ])("claims no effect on the score from %s", (_, moments) => {
    const report = buildReport(trialDataset({ ...trial, moments }));
    expect(situationsOf(report).filter(({ verdict }) => ["helps", "harms"].includes(verdict))).toEqual([]);
    expect(reportText(report)).toMatch(/too little data to judge the effect of speaking on the score/);
    expect(reportBody(report)).not.toMatch(/NaN|Infinity|undefined/);
  });

  test("says nothing of moments for a study that has none", () => {
    expect(prose({ ...trial, moments: [] })).not.toMatch(/moment|When help helps/i);
  });
});

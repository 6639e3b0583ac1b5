import { expect, test } from "vitest";
import { selectSample } from "../data/sample";
import { close } from "../fixtures/close";
import { trialDataset } from "../fixtures/draw-trial";
import reference from "../fixtures/mrt-reference.json";
import { referenceTrials } from "../fixtures/reference-trials";
import { momentEffects } from "./effects";

test.each(Object.entries(referenceTrials()))("MRTAnalysis gives the same effects with %s", (name, trial) => {
  const { effects } = momentEffects(selectSample(trialDataset(trial)));
  const wanted = reference.trials[name];
  expect(effects.filter(({ se }) => se !== null)).toHaveLength(wanted.length);
  for (const [outcome, moderator, level, estimate, se, df, p, ...interval] of wanted) {
    const ours = effects.find(
      (own) => own.outcome === outcome && own.moderator === moderator && own.level === level,
    );
    expect(ours, `${outcome} ${moderator} ${level}`).toMatchObject(close({ estimate, se, df, p, interval }));
  }
});

import environment from "./environment.py";
import grade from "./grade.py";
import review from "./review.py";
import run from "./run.py";
import split from "./split.py";
import topLevel from "./top_level.py";

/** The build compiles these into Python's images, so that no start has to. */
export const HARNESS = { environment, grade, review, run, split, top_level: topLevel };

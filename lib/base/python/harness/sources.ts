import environment from "./environment.py";
import grade from "./grade.py";
import project from "./project.py";
import review from "./review.py";
import run from "./run.py";
import split from "./split.py";
import testing from "./testing.py";
import topLevel from "./top_level.py";

/** The build compiles these into Python's images, so that no start has to. */
export const HARNESS = { environment, grade, project, review, run, split, testing, top_level: topLevel };

import { config } from "zod/v4/core";

// Next runs this before any page. Zod would try `eval`, which the pages forbid and Firefox reports as an error.
config({ jitless: true });

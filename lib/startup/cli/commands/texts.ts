import type { Command } from "commander";

export function registerTexts(program: Command): void {
  program
    .command("texts")
    .description("print the participant's interface texts, as YAML to translate and paste into a study file")
    .argument("[study]", "a study file, to print only the texts that it does not replace yet")
    .action(async (file: string | undefined) => {
      const { stringify } = await import("yaml");
      const { CATALOGUE } = await import("@/lib/definitions/texts/catalogue");
      const { readStudyFile } = await import("@/lib/definitions/study/server/read-study-file");
      const replaced = file === undefined ? {} : (await readStudyFile(file)).study.texts;
      const left = Object.entries(CATALOGUE).filter(([key]) => !Object.hasOwn(replaced, key));
      console.log(stringify({ texts: Object.fromEntries(left) }, { lineWidth: 0 }).trimEnd());
    });
}

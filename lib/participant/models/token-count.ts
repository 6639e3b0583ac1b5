/** OpenAI's rule of thumb for English. Used only where no provider has counted. */
const CHARACTERS_PER_TOKEN = 4;

export function estimateTokenCount(...texts: string[]): number {
  return Math.ceil(texts.reduce((sum, text) => sum + text.length, 0) / CHARACTERS_PER_TOKEN);
}

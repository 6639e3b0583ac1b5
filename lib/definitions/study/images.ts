import { imagePath, imagesNamedIn } from "@/lib/definitions/tasks/statement-images";

/** Data URLs, by name. */
export type Images = Record<string, string>;

/** Only these are sent, so that a page gives away nothing about a later page or another arm. */
export function imagesShownIn(images: Images, texts: string[]): Images {
  const named = texts.flatMap(imagesNamedIn);
  return Object.fromEntries(Object.entries(images).filter(([name]) => named.includes(name)));
}

export function imageUrl(images: Images, source: string): string | undefined {
  const name = imagePath(source);
  return Object.hasOwn(images, name) ? images[name]?.replace(/\s/g, "") : undefined;
}

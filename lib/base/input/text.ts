import { AppError } from "@/lib/base/shared/errors";

/** Decodes UTF-8, with or without a byte-order mark, and makes line ends LF. */
export function decodeText(bytes: Uint8Array | ArrayBuffer, file: string): string {
  try {
    return withLineFeeds(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw new AppError("invalid", `${file} is not UTF-8 text. Save it as UTF-8 ("CSV UTF-8" in Excel).`);
  }
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

import { expect, type Page } from "@playwright/test";

// Exact names, because the last page stays while the next one loads: "Consent" would match its "No consent".
export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
export const tab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Study" }).getByRole("link", { name });
export const file = (name: string, text: string) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(text),
});

export async function saveVersion(page: Page, version: number) {
  await button(page, "Review and save").click();
  await button(page, `Save version ${version}`).click();
  await expect(page.getByRole("region", { name: "Unsaved changes", includeHidden: true })).toHaveCount(0);
}

export async function append(page: Page, editor: string, text: string) {
  await field(page, editor).focus();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type(text);
}

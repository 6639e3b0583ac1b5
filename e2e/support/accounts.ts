import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";

export const newAccount = () => ({
  email: `${randomUUID()}@lab.example`,
  password: "a long enough password",
});

/** The invitation and the sign-in page ask for the same two things. */
export async function submitAccount(page: Page, { email, password } = newAccount()) {
  await page.getByLabel("Email address").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
}

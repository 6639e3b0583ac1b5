import { button } from "./support/console";
import { expect, test } from "./support/test";

test("the button sends bots through a study", async ({ researcher: page, app }) => {
  const id = await app.addStudy("demo", { "periods.0.minutes": 1, "periods.0.tasksPerType": 1 });
  await page.goto(`/admin/studies/${id}/try`);
  await page.getByRole("spinbutton", { name: "Bots" }).fill("2");
  await button(page, "Send bots").click();
  await expect(page.getByText(`2 bots took part in ${id}: 2 completed.`)).toBeVisible({ timeout: 180_000 });
  await page.getByRole("link", { name: "See the report" }).click();
  await expect(button(page, "Bots (2)")).toHaveAttribute("aria-pressed", "true");
});

import { button, file } from "./support/console";
import { expect, expectAccessible, test } from "./support/test";

test("a second list that also counts from 1 is taken by another column", async ({
  researcher: page,
  app,
}) => {
  await page.goto(`/admin/studies/${await app.addStudy("demo")}/recruit`);
  const upload = (text: string) => page.getByLabel("Upload a list").setInputFiles(file("class.csv", text));
  await upload("ID,Name,Email\n1,Ada,ada@example.org");
  await button(page, "Make links").click();
  await expect(page.getByText("Made 1 link")).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();

  await upload("ID,Name,Email\n1,Cy,cy@example.org");
  await expect(page.getByRole("dialog")).toContainText(/"1" is Cy.*but Ada/);
  await expect(button(page, "Make links")).toBeDisabled();
  await expectAccessible(page);
  await page.getByLabel("Id column").selectOption("Email");
  await button(page, "Make links").click();
  await expect(page.getByRole("table", { name: "Personal links" }).getByRole("rowheader")).toHaveText([
    "1",
    "cy@example.org",
  ]);
});

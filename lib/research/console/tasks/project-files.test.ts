import { expect, test } from "vitest";
import { CART, shop, shopFiles } from "@/lib/definitions/tasks/project.fixture";
import { sizeProblem } from "../versions/study-size";
import { addFile, renameFile, uploadFiles } from "./project-files";
import { gradeAlike } from "./task-scores";

const files = shopFiles();

test("the solution's file starts as the starter's, and follows it when it is renamed", () => {
  expect(addFile("shop", files, "solution/main.py")["solution/main.py"]).toBe(files["starter/main.py"]);
  const renamed = renameFile("shop", files, "starter/shop/cart.py", "starter/basket.py");
  expect(renamed["solution/basket.py"]).toBe(CART);
  expect(Object.keys(renamed).filter((path) => path.endsWith("/cart.py"))).toEqual([]);
});

test.each([
  ["starter/main.py", "already exists"],
  ["starter/MAIN.py", 'cannot exist beside "starter/main.py"'],
  ["starter/../x.py", "is not a valid path"],
  ["helper.py", "has no place in a task"],
])("a file cannot be added at %s", (path, message) => {
  expect(() => addFile("shop", files, path)).toThrow(message);
});

test("an upload that is too large is refused unread", async () => {
  const upload = { path: "starter/film.mp4", size: 3e9, read: () => expect.unreachable() };
  await expect(uploadFiles("shop", files, [upload])).rejects.toThrow("larger than 20 MB");
});

test("a study too large to send names its largest tasks", () => {
  const large = { "starter/a.bin": { base64: "A".repeat(21_000_000) } };
  expect(sizeProblem({ yaml: "", tasks: { a: large, b: large, c: large } })).toMatch(
    /limit is 60 MB.*a \(21.0 MB\)/,
  );
});

test("a project's scores are out of date once its tests or data change", () => {
  expect(gradeAlike(shop(), shop({ title: "Store" }, { "statement.md": "Add up." }))).toBe(true);
  expect(gradeAlike(shop(), shop({}, { "tests/conftest.py": "" }))).toBe(false);
  expect(gradeAlike(shop(), shop({}, { "starter/data/prices.csv": "" }))).toBe(false);
});

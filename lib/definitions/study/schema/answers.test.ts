import { expect, test } from "vitest";
import { answerProblem, passes, typedNumber } from "./answers";
import { questionSchema } from "./question";

const options = ["Red", "Blue"];

test.each([
  [{ type: "scale", min: 0, max: 10 }, [0, 10], [-1, 11, 2.5, "3", undefined]],
  [{ type: "number", min: 18 }, [18, 99.5], [17, "twenty"]],
  [{ type: "single", options }, ["Red"], ["Green", ["Red"], ""]],
  [{ type: "multiple", options }, [["Red"], ["Blue", "Red"]], [[], ["Green"], "Red", ["Red", "Red"]]],
  [{ type: "text" }, ["0", "\0"], [" \n", 4]],
  [{ type: "text", required: false }, [undefined, ""], [4]],
])("a question %j takes only what it asks for", (settings, accepted, refused) => {
  const question = questionSchema.parse({ id: "q", text: "?", ...settings });
  expect(accepted.filter((answer) => answerProblem(question, answer) !== null)).toEqual([]);
  expect(refused.filter((answer) => answerProblem(question, answer) === null)).toEqual([]);
});

test.each([
  [{ oneOf: ["Blue"] }, [" blue ", ["Red", "Blue"]], ["Red", "", undefined]],
  [{ min: 18, max: 65 }, [18, 65, "30"], [17, 66, "old"]],
  [{ max: 3 }, [0], ["", undefined]],
])("the rule %j", (rule, passing, failing) => {
  expect([...passing, ...failing].filter((answer) => passes(rule, answer))).toEqual(passing);
});

test("a typed number is read as it was meant, and anything else is refused even if the question is optional", () => {
  const numbers = [" 3 ", "2.5", "2,5", ".5", "-4", "\u22124", "１８", "0"];
  expect(numbers.map(typedNumber)).toEqual([3, 2.5, 2.5, 0.5, -4, -4, 18, 0]);
  const question = questionSchema.parse({ id: "q", text: "?", type: "number", required: false });
  for (const text of ["2-3", "5+", "3 years", "1,000", "1.2.3", "0x10", "10²", "-", ".", "9".repeat(400)])
    expect(answerProblem(question, typedNumber(text)), text).toMatch(/^Enter a number/);
  expect(answerProblem(question, typedNumber(" "))).toBeNull();
});

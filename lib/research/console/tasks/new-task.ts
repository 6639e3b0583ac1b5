import { stringify } from "yaml";
import type { TaskFiles } from "@/lib/definitions/tasks/task";
import { humanise } from "../shared/wording";

/** A small task that already passes its check, to write over. */
export function newTask(id: string): TaskFiles {
  return {
    "task.yaml": stringify({ format: 1, title: humanise(id) }),
    "statement.md": "Write `double(number)`, which returns twice the number.\n",
    "starter.py": "def double(number):\n    pass\n",
    "solution.py": "def double(number):\n    return number * 2\n",
    "tests.py": "import main\n\n\ndef test_doubles_a_number():\n    assert main.double(4) == 8\n",
  };
}

/** The same as a project, with a visible test and a hidden one. */
export function newProject(id: string): TaskFiles {
  const test = (name: string, number: number): string =>
    `from arithmetic import double\n\n\ndef test_${name}():\n    assert double(${number}) == ${number * 2}\n`;
  return {
    "task.yaml": stringify({ format: 2, title: humanise(id), entry: "main.py" }),
    "statement.md": "In `arithmetic.py`, write `double(number)`, which returns twice the number.\n",
    "starter/main.py": "from arithmetic import double\n\nprint(double(4))\n",
    "starter/arithmetic.py": "def double(number):\n    pass\n",
    "starter/test_examples.py": test("doubles_a_number", 4),
    "solution/arithmetic.py": "def double(number):\n    return number * 2\n",
    "tests/test_arithmetic.py": test("doubles_a_negative_number", -3),
  };
}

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

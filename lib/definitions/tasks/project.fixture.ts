import { stringify } from "yaml";
import { parseTask } from "./parse-task";
import type { ProjectTask, TaskFiles } from "./task";

export const CART = "def total(prices):\n    return sum(prices)\n";
export const TAX = "RATE = 0.5\n\n\ndef with_tax(amount):\n    return amount * (1 + RATE)\n";

/** A small shop. Its starter passes none of the four hidden tests. */
export function shopFiles(settings: object = {}, changes: TaskFiles = {}): TaskFiles {
  return {
    "task.yaml": stringify({ format: 2, title: "Shop", readOnly: ["data"], ...settings }),
    "statement.md": "Make the shop add up.\n",
    "notes.md": "The rate in tax.py is wrong.\n",
    "starter/main.py": "from shop.cart import total\n\nprint(total([1, 2]))\n",
    "starter/shop/__init__.py": "",
    "starter/shop/cart.py": "def total(prices):\n    return None\n",
    "starter/shop/tax.py": TAX.replace("0.5", "0.2"),
    "starter/data/prices.csv": "price\n4\n6\n",
    "starter/tests/test_visible.py":
      "from shop.cart import total\n\n\ndef test_two_prices():\n    assert total([1, 2]) == 3\n\n\ndef test_imports():\n    assert total\n",
    "solution/shop/cart.py": CART,
    "solution/shop/tax.py": TAX,
    "tests/conftest.py":
      'import csv\n\nimport pytest\n\n\n@pytest.fixture\ndef prices():\n    with open("data/prices.csv") as file:\n        return [int(row["price"]) for row in csv.DictReader(file)]\n',
    "tests/test_cart.py":
      'import pytest\nfrom shop.cart import total\n\n\n@pytest.mark.parametrize("count", [0, 3])\ndef test_ones(count):\n    assert total([1] * count) == count\n\n\ndef test_hidden_prices(prices):\n    assert total(prices) == 10\n',
    "tests/test_tax.py":
      "import unittest\n\nfrom shop.tax import with_tax\n\n\nclass TestTax(unittest.TestCase):\n    def test_half(self):\n        self.assertEqual(with_tax(10), 15)\n",
    ...changes,
  };
}

export function shop(settings: object = {}, changes: TaskFiles = {}): ProjectTask {
  return parseTask("shop", shopFiles(settings, changes)) as ProjectTask;
}

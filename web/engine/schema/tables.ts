import { choice, either, list, may, number, object, pair, text } from "../presentation/readers.ts";
import { formula } from "../presentation/values.ts";

export const table = object({
  x: may(list(formula, 2), "The argument in each row. It must rise."),
  y: may(list(formula, 2), "The value in each row."),
  interpolation: may(choice(["linear", "cubic", "step"]), "Between the rows. Linear unless given."),
  outside: may(choice(["hold", "repeat"]), "Beyond the rows. It holds the end values unless given."),
  file: may(text, "In place of x and y: a text table, by its path from the scenario's folder."),
  columns: may(
    pair(either(number(1, 100_000, "integer"), text)),
    "Two of the file's columns, by heading or by number from 1.",
  ),
  decimal: may(choice([".", ","]), "The file's decimal mark. Needed only where its numbers leave that open."),
});

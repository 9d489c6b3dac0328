import { ChoiceField, ListField, TextField } from "../ui/fields.js";

export const LARGEST_COUNT = 999_999_999n;

/** Words from the lowest level up, with commas between them as in the command, or semicolons. */
class LevelsField extends TextField {
  /** @override */
  read() {
    const words = this.text.split(/[,;]/).map((word) => word.trim());
    return words.filter((word) => word !== "");
  }
}

/** The flags that say how to read a file. */
export function readingFields() {
  const found = /** @type {[string, string]} */ (["", "as found"]);
  const column = "name or number";
  return [
    new TextField({ name: "sheet", label: "Sheet", placeholder: column }),
    new TextField({ name: "min_level", label: "Least level", placeholder: "number or word" }),
    new LevelsField({ name: "levels", label: "Levels in words", placeholder: "Beginner, Expert" }),
    new ChoiceField({
      name: "people_in",
      label: "People in",
      choices: [found, ["rows", "rows"], ["columns", "columns"]],
    }),
    new ChoiceField({
      name: "decimal_mark",
      label: "Decimals",
      choices: [found, ["point", "1,234.50"], ["comma", "1.234,50"]],
    }),
    new TextField({ name: "name_column", label: "Names", placeholder: column }),
    new TextField({ name: "cost_column", label: "Costs", placeholder: column }),
    new TextField({ name: "hired_column", label: "Hired", placeholder: column }),
    new TextField({ name: "skills_column", label: "Skills", placeholder: column }),
    new ListField({ name: "ignore_column", label: "Skip columns", placeholder: "Age; Phone" }),
    new ListField({ name: "ignore_row", label: "Skip rows", placeholder: "Total" }),
    new TextField({ name: "delimiter", label: "Delimiter" }),
    new TextField({ name: "encoding", label: "Encoding", placeholder: "windows-1250" }),
    new ChoiceField({
      name: "input_format",
      label: "Shape",
      choices: [
        found,
        ["list", "a list of skills each"],
        ["matrix", "a matrix"],
        ["pairs", "a row for each pair"],
      ],
    }),
  ];
}

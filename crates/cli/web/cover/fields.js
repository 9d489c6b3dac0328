import { CheckField, ChoiceField, ListField, NumberField, TextField } from "../ui/fields.js";
import { Source } from "../ui/source.js";

/** Nine digits always fit the 32 bits of a count. */
const most = 999_999_999n;

/** The plain fields of the Cover view. */
export class CoverFields {
  table = new Source({
    name: "table",
    label: "Table",
    rows: 7,
    invitation: "or drop a CSV, Excel or ods file.",
  });
  need = new NumberField({
    name: "need",
    label: "Each skill needs",
    placeholder: "as in the table",
    most,
  });
  alternatives = new NumberField({ name: "alternatives", label: "Next best", most: 100n });
  partial = new CheckField({ name: "partial", label: "Settle for what can be covered" });
  roles = [
    new ListField({ name: "require", label: "Require", placeholder: "Ana; Bo" }),
    new ListField({ name: "exclude", label: "Exclude" }),
  ];
  limits = [
    new TextField({ name: "budget", label: "Budget", placeholder: "none" }),
    new NumberField({ name: "max_members", label: "Most members", placeholder: "any", most }),
    new NumberField({ name: "max_skills", label: "Skills for each", placeholder: "any", most }),
  ];
  within = new TextField({
    name: "within",
    label: "A site reaches",
    placeholder: "2km",
    hint: "The table then holds distances, or sites with the columns lat,lon or x,y.",
  });
  points = new Source({
    name: "points",
    label: "Points to cover",
    rows: 4,
    invitation: "For sites with coordinates: a table with the same columns.",
  });
  reading = readingFields();
  ofOneFile = [...this.roles, ...this.limits, this.within, this.points, ...this.reading];
}

/** Words from the lowest level up, with commas between them as in the command, or semicolons. */
class LevelsField extends TextField {
  /** @override */
  read() {
    const words = this.text.split(/[,;]/).map((word) => word.trim());
    return words.filter((word) => word !== "");
  }
}

/** The flags that say how to read a file. */
function readingFields() {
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

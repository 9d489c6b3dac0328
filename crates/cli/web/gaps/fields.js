import { CheckField, ListField, NumberField, TextField } from "../ui/fields.js";
import { Source } from "../ui/source.js";

const A_COLUMN = "a column";

/** The plain fields of the Gaps view. */
export class GapsFields {
  source = new Source({
    name: "input",
    label: "Ids",
    rows: 9,
    invitation: "or drop a list, a CSV, a workbook or a log.",
  });
  column = new TextField({ name: "column", label: "Column", placeholder: "as found" });
  range = [
    new TextField({ name: "from", label: "Should start at", placeholder: "the first id" }),
    new TextField({ name: "to", label: "Should end at", placeholder: "the last id" }),
  ];
  allowed = new Source({
    name: "allowed",
    label: "May be absent",
    setting: "allow",
    rows: 3,
    invitation: "An id or a range, such as 100-300, on each line.",
  });
  mustBeAbsent = new CheckField({
    name: "must_be_absent",
    label: "Report any that are there all the same",
    isFlag: false,
  });

  /** Which rows count, and how they fall into series. These speak of one file's own content. */
  selection = [
    new TextField({ name: "by", label: "Group by", placeholder: A_COLUMN }),
    new TextField({ name: "order_by", label: "Should rise with", placeholder: A_COLUMN }),
    new TextField({ name: "time_column", label: "Time of day", placeholder: A_COLUMN }),
    new ListField({ name: "where", label: "Only rows with", placeholder: "Status=posted" }),
    new ListField({ name: "ignore_row", label: "Skip rows", placeholder: "Total" }),
    new TextField({ name: "sheet", label: "Sheet", placeholder: "name or number" }),
  ];
  /** Each of these may hide a finding. */
  leniency = [
    new CheckField({ name: "ignore_suffix", label: "Ignore what follows the counter" }),
    new CheckField({ name: "one_series", label: "One series" }),
    new CheckField({ name: "skip_blank", label: "Skip blank ids" }),
    new CheckField({ name: "skip_bad", label: "Skip bad rows" }),
  ];
  /** How ids are written, which tomorrow's file may share with today's. */
  format = [
    new TextField({ name: "every", label: "Due every", placeholder: "day, weekday, 15min…" }),
    new TextField({ name: "pattern", label: "Pattern", placeholder: "seq=([0-9]+)" }),
    new TextField({ name: "tz", label: "Time zone", placeholder: "Europe/Paris" }),
    new TextField({ name: "date_format", label: "Dates", placeholder: "%d/%m/%Y" }),
    new NumberField({ name: "step", label: "Step", placeholder: "1" }),
    new NumberField({ name: "wrap", label: "Wraps at", placeholder: "65536" }),
    new NumberField({ name: "restart", label: "Restart after a fall of" }),
    new NumberField({ name: "counter", label: "Run of digits", placeholder: "as found" }),
    new NumberField({ name: "radix", label: "Base", placeholder: "10 or 16" }),
    new TextField({ name: "delimiter", label: "Delimiter" }),
    new TextField({ name: "encoding", label: "Encoding", placeholder: "windows-1250" }),
  ];

  ofOneFile = [this.column, ...this.range, this.allowed, ...this.selection, ...this.leniency];
  ofManyFiles = [...this.format, this.mustBeAbsent];
}

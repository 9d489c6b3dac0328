"""The fastest DuckDB queries found for "how many of 1..N are missing from FILE".

Each sets one bit a number, is told N and the exact layout, and looks for no duplicates.
"""

import argparse

import duckdb


def csv(delimiter: str, *types: str, header: bool = False, options: str = "") -> str:
    columns = ", ".join(f"'c{index}': '{kind}'" for index, kind in enumerate(types))
    return (
        f"read_csv($file, auto_detect = false, header = {header}, delim = '{delimiter}', "
        f"columns = {{{columns}}}{options})"
    )


def times_like(layout: str) -> str:
    table = csv(",", TIME, TEXT, header=True, options=f", timestampformat = '{layout}'")
    return f"epoch(c0)::INTEGER - 1700000000 AS x FROM {table}"


TEXT, NUMBER, TIME = "VARCHAR", "INTEGER", "TIMESTAMP"
IDS = {
    "bare": f"c0 AS x FROM {csv(',', NUMBER)}",
    "padded-substring": f"c0[5:]::INTEGER AS x FROM {csv(',', TEXT)}",
    "padded-split": f"c1 AS x FROM {csv('-', TEXT, NUMBER)}",
    "table": f"c2 AS x FROM {csv(',', TEXT, TEXT, NUMBER, TEXT, TEXT, header=True)}",
    "log-regex": f"regexp_extract(c0, 'seq=([0-9]+)', 1)::INTEGER AS x FROM {csv('|', TEXT)}",
    "log-split": f"c4[5:]::INTEGER AS x FROM {csv(' ', *[TEXT] * 7)}",
    "series-split": (
        f"3 * c1 + length(c0) - 2 AS x FROM {csv('-', TEXT, NUMBER)}"  # CN, INV or RCPT
    ),
    "times": f"epoch(c0)::INTEGER - 1700000000 AS x FROM {csv(',', TIME, TEXT, header=True)}",
    "european": times_like("%d.%m.%Y %H:%M:%S"),
    "american": times_like("%-m/%-d/%Y %-I:%M:%S %p"),
    "unix": f"c0 - 1700000000 AS x FROM {csv(',', NUMBER, TEXT, header=True)}",
    "keyed": (
        "32 * c2 + 4 * c1 + ascii(c0[7]) - 48 AS x "
        f"FROM {csv(',', TEXT, NUMBER, NUMBER, header=True)}"
    ),
    "parquet": "id::INTEGER AS x FROM read_parquet($file)",
    "parquet-times": "epoch(id)::INTEGER - 1700000000 AS x FROM read_parquet($file)",
    "json": (
        "event.seq AS x FROM read_json($file, format = 'newline_delimited', "
        "columns = {event: 'STRUCT(seq INTEGER)'})"
    ),
}

# The lengths of the runs of ones give the positions of the zeros.
QUERY = """
WITH runs AS (
  SELECT list_transform(string_split(bitstring_agg(x, 1, {n})::VARCHAR, '0'),
                        lambda run: strlen(run) + 1) AS steps
  FROM (SELECT {ids}))
SELECT m FROM (
  SELECT sum(step) OVER (ORDER BY i) AS m FROM runs, unnest(steps) WITH ORDINALITY u(step, i))
WHERE m <= {n}
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("query", choices=IDS)
    parser.add_argument("file")
    parser.add_argument("n", type=int)
    arguments = parser.parse_args()
    connection = duckdb.connect(config={"preserve_insertion_order": False})
    connection.execute("SET enable_progress_bar = false")
    query = QUERY.format(n=arguments.n, ids=IDS[arguments.query])
    print(len(connection.execute(query, {"file": arguments.file}).fetchall()))


if __name__ == "__main__":
    main()

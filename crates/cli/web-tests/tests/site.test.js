// What only the static site has: no server, no network after the first visit, and 32 bits.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { pageTests } from "../browser.js";
import { startFileServer, startServer } from "../servers.js";
import { eventually } from "../visit.js";

const test = pageTests("#gaps").ofSite;

const KEPT_OFFLINE = { serviceWorkers: "allow" };

const example = (name) => readFileSync(new URL(`../../../../examples/${name}`, import.meta.url));
const upload = (name) => ({ [name]: { base64: example(name).toString("base64") } });
const proved = (request) => ({ request: { ...request, certificate: "proof" }, outputs: ["proof"] });
const solve = (position, misere = false) => [
  "game solve",
  proved({ position: [position], misere }),
];
const isKept = ({ page }) => page.getByText("now works offline too").waitFor();

/** Each engine, with numbers that are beyond 32 bits wherever it takes any. */
const QUESTIONS = [
  solve("nim 9007199254740993 4294967296 5"),
  solve("wythoff 1618033988749894848 2618033988749894849"),
  solve("kayles 1000000000000000000 4294967297"),
  solve("kayles 1000000000000000000 25 4", true),
  solve("subtract:1,3,4 4294967299 + chomp 4x5 + cram 4x4"),
  ["game values", { request: { game: "0.137", from: 4294967290, to: 4294967310 } }],
  ["game values", { request: { game: "grundy", from: 20000, to: 20050 } }],
  ["game period", proved({ game: "0.165" })],
  ["game quotient", proved({ game: "0.75" })],
  ["game guess", { request: { game: "lasker", at: "5000000003" } }],
  [
    "game solve",
    {
      request: { position: ["a.rules", "row:[1,5000000000,3,300,2]"] },
      files: {
        "a.rules": {
          text: "row(s) -> row(s[1:]) if len(s) > 0\nrow(s) -> row(s[2:]) if len(s) > 1 and s[0] > 4294967296\n",
        },
      },
    },
  ],
  [
    "cover",
    {
      ...proved({ files: ["clinic.csv"], budget: "90000", max_skills: 2, curve: true }),
      files: upload("clinic.csv"),
    },
  ],
  [
    "cover",
    {
      ...proved({ files: ["a"], alternatives: 2 }),
      files: { a: { text: "name,cost,skills\nA,4294967297,x;y\nB,4294967295,x\nC,3,y\nD,1,y\n" } },
    },
  ],
  [
    "gaps",
    {
      request: { files: ["a"], to: "18446744073709551615" },
      files: { a: { text: "1\n4294967296\n4294967297\n4294967297\n9007199254740993\n" } },
    },
  ],
  [
    "gaps",
    {
      request: { files: ["ledger.csv"], ignore_row: ["Total"], rows: true },
      files: upload("ledger.csv"),
    },
  ],
  ["gadget find", proved({ target: "EVEN5", using: ["EVEN3"], smallest: true })],
  ["gadget encode", proved({ sbox: "C56B90AD3EF84712" })],
];

function askSite({ page }, command, body) {
  return page.evaluate(
    async ([command, body]) => {
      const { send } = await import(new URL("server/transport.js", location.href).href);
      return send(command, JSON.stringify(body), {}).catch(({ message }) => ({ error: message }));
    },
    [command, body],
  );
}

async function askServer({ page }, { address }, command, body) {
  const route = `${address}/api/${command.replace(" ", "/")}`;
  const lines = await (await fetch(route, { method: "POST", body: JSON.stringify(body) })).text();
  return page.evaluate(async (line) => {
    const { parseExactly } = await import(new URL("server/json.js", location.href).href);
    return parseExactly(line);
  }, lines.trim().split("\n").at(-1));
}

test("it answers as the command does, and the command accepts its proofs", async (visit) => {
  const server = await startServer();
  try {
    for (const [command, body] of QUESTIONS) {
      const title = `${command} ${JSON.stringify(body.request)}`;
      const ours = await askSite(visit, command, body);
      assert.equal(ours.error, undefined, title);
      assert.deepEqual(ours.answer, (await askServer(visit, server, command, body)).answer, title);
      if (!body.outputs) continue;
      const check = { request: { file: "proof" }, files: { proof: { text: ours.outputs.proof } } };
      assert.equal((await askServer(visit, server, "check", check)).answer.valid, true, title);
      assert.equal((await askSite(visit, "check", check)).answer.valid, true, title);
    }
  } finally {
    await server.stop();
  }
});

test("it asks its server for its own files, and tells it nothing", async (visit) => {
  visit.server.requests.length = 0;
  await visit.drop(visit.field("Ids"), "payroll.txt", "1\n2\n5\n");
  await visit.headline("2 ids are missing");
  await visit.press("Copy link");
  const others = visit.server.requests.filter(
    (line) => !/^GET \/some\/folder\/[\w/]+\.js$/.test(line),
  );
  assert.deepEqual(others, []);
});

test(
  "after one visit every view works without its server",
  async (visit) => {
    const server = await startFileServer(process.env.SITE);
    visit.address = server.address;
    await visit
      .open("#gaps")
      .then(() => isKept(visit))
      .finally(server.stop);
    for (const view of ["#cover", "#gadgets/minimise", "index.html#check"]) {
      await visit.open(view);
      await visit.headline(/./);
    }
  },
  KEPT_OFFLINE,
);

test(
  "a new version takes over once the old one is closed",
  async (visit) => {
    const files = {};
    const server = await startFileServer(process.env.SITE, files);
    const read = (name) => readFileSync(join(process.env.SITE, name), "utf8");
    try {
      visit.address = server.address;
      await visit.open("#gaps");
      await isKept(visit);
      files["index.html"] = read("index.html").replace("Everything is", "Anew, everything is");
      files["offline.js"] = read("offline.js").replace('VERSION = "', 'VERSION = "new');
      await visit.page.evaluate(async () =>
        (await navigator.serviceWorker.ready).update().then(() => {}),
      );
      await eventually(async () => {
        await visit.open("#gaps");
        assert.match(await visit.page.locator("footer").textContent(), /Anew/);
      });
    } finally {
      server.stop();
    }
  },
  KEPT_OFFLINE,
);

test("engines that cannot be loaded are a message, and can be tried again", async (visit) => {
  await visit.page.route("**/*.gzip", (route) => route.abort());
  await visit.reload();
  await visit.sees(visit.answer.getByRole("alert"), /engines could not be loaded/);
  await visit.page.unrouteAll();
  await visit.press("Try again");
  await visit.headline("7 ids are missing");
});

test("to run out of memory is a message, and the next question is answered", async (visit) => {
  // The module as a small phone would have it: its greatest size is written over with 32 MB.
  await visit.page.addInitScript(() => {
    const compile = WebAssembly.compile;
    WebAssembly.compile = (buffer) => {
      const bytes = new Uint8Array(buffer);
      const pages = [0x80, 0x80, 0x02];
      const place = bytes.findIndex((_, at) =>
        pages.every((byte, index) => bytes[at + index] === byte),
      );
      bytes.set([0x80, 0x84, 0x00], place);
      return compile(bytes);
    };
  });
  await visit.reload();
  await visit.drop(visit.field("Ids"), "large.txt", "1234567\n".repeat(2_000_000));
  await visit.sees(visit.answer.getByRole("alert"), /ran out of memory/);
  await visit.openExample("Invoices");
  await visit.headline("7 ids are missing");
});

test("it says what it lacks, also when it meets such a file", async (visit) => {
  await visit.unfold("What this page cannot do");
  await visit.sees(visit.page.locator("footer details"), /one thread.*spill.*Parquet.*command/);
  await visit.drop(visit.field("Ids"), "ids.zst", Buffer.from("28b52ffd2004210000310a330a", "hex"));
  await visit.complaint("Ids", /zstd.*command/);
  await visit.drop(visit.field("Ids"), "ids.parquet", "PAR1\0\0\0\0PAR1");
  await visit.complaint("Ids", /Parquet/);
});

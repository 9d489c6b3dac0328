import assert from "node:assert/strict";

import { pageTests } from "../browser.js";

const test = pageTests("#check");

const words = ({ answer }) => answer.locator(".verdict p");

test("a certificate is read out, and a changed claim is rejected", async (visit) => {
  await visit.headline("Valid");
  await visit.sees(words(visit), /35/);
  const forged = JSON.parse(await visit.field("Certificate").inputValue());
  forged.claim.cost = 34;
  await visit.drop(visit.field("Certificate"), "forged.json", JSON.stringify(forged));
  await visit.headline("Rejected");
  await visit.press("Undo the new file");
  await visit.headline("Valid");
});

test("the verdict on a chosen file goes with that file", async (visit) => {
  const genuine = await visit.field("Certificate").inputValue();
  await visit.drop(visit.field("Certificate"), "genuine.json", genuine);
  await visit.headline("Valid");
  await visit.paste(genuine.replace('"cost": 35', '"cost": 34'));
  await visit.headline("Rejected");

  await visit.drop(visit.field("Certificate"), "genuine.json", genuine);
  await visit.press("Type instead");
  await visit.headline("Nothing to check");
  await visit.holds("Certificate", "");
});

test("a file may be dropped anywhere on the view", async (visit) => {
  await visit.drop(visit.page.locator("h1"), "stray.txt", "stray");
  await visit.complaint("Certificate", /stray\.txt/);
});

test("of the examples, only the forgery is rejected", async (visit) => {
  await visit.openExample("A forgery");
  await visit.headline("Rejected");
  for (const title of ["A lost game", "An impossible gadget"]) {
    await visit.openExample(title);
    await visit.headline("Valid");
  }
});

test("markup in a certificate stays text", async (visit) => {
  const certificate = await visit.field("Certificate").inputValue();
  await visit.field("Certificate").fill(certificate.replace('["Bo"', '["<img src=x>"'));
  await visit.headline("Rejected");
  await visit.sees(words(visit), /<img src=x>/);
  assert.equal(await visit.page.locator("main img").count(), 0);
});

test("another kind of file gets no verdict", async (visit) => {
  await visit.drop(visit.field("Certificate"), "staff.csv", "name,cost\n");
  await visit.complaint("Certificate", /staff\.csv.*not a hardnut certificate/);
  await visit.sees(visit.answer.locator("h2"), []);
});

import assert from "node:assert/strict";
import { text as textOf } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
const MOST_TAB_PRESSES = 80;

export const PHONE = { viewport: { width: 360, height: 640 } };

/** A page, with the things that a user does to it and sees on it. */
export class Visit {
  constructor(page, server) {
    page.setDefaultTimeout(PATIENCE_MS);
    this.page = page;
    this.server = server;
    this.address = server.address;
    this.answer = page.getByRole("region", { name: "Answer" });
  }

  /** Loads the page afresh, at the view with this hash. */
  async open(hash) {
    await this.page.goto("about:blank");
    await this.page.goto(`${this.address}/${hash}`);
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** All that the page has stored, as one text. */
  stored() {
    return this.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  }

  settled() {
    return this.answer.locator('[aria-busy="false"]').waitFor();
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name) {
    await this.button(name).first().click();
  }

  async openExample(title) {
    await this.page
      .getByRole("group", { name: "Examples" })
      .getByText(title, { exact: true })
      .click();
    await this.settled();
  }

  unfold(summary) {
    return this.page.locator("summary", { hasText: summary }).click();
  }

  /** Waits until the answer's headline is `expected`: a whole text, or a pattern. */
  async headline(expected) {
    await this.sees(this.answer.locator('[aria-busy="false"] h2'), expected);
  }

  /** Waits for a complaint about the input with this label, and for the old answer to go. */
  async complaint(label, expected) {
    const input = this.field(label);
    await this.sees(this.page.locator(".field", { has: input }).getByRole("alert"), expected);
    assert.equal(await input.getAttribute("aria-invalid"), "true");
  }

  /** Waits until the text of `locator` is `expected`: a whole text, a pattern, or a list. */
  async sees(locator, expected) {
    await eventually(async () => {
      const texts = await locator.allTextContents();
      if (expected instanceof RegExp) assert.match(texts.join("\n"), expected);
      else assert.deepEqual(texts, [expected].flat());
    });
  }

  /** Waits until the input with this label holds `expected`. */
  holds(label, expected) {
    return eventually(async () => assert.equal(await this.field(label).inputValue(), expected));
  }

  /** Waits for the drawing whose description has these words, and returns it. */
  async drawing(name) {
    const image = this.answer.getByRole("img", { name });
    await eventually(async () => assert.ok(await image.evaluate((it) => it.naturalWidth)));
    return image;
  }

  /** The texts of one column, from 1, of the table under this heading in the answer. */
  column(heading, number) {
    const section = this.answer.locator(".section", { hasText: heading });
    return section.locator(`tbody td:nth-child(${number})`);
  }

  /** Presses Tab until `target` has the focus. */
  async tabTo(target) {
    for (let presses = 0; presses < MOST_TAB_PRESSES; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await this.page.keyboard.press("Tab");
    }
    assert.fail(`the Tab key does not reach ${target}`);
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Drops a file on `target`, as from a file manager. */
  async drop(target, name, content) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, base64]) => {
        const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
        const transfer = new DataTransfer();
        transfer.items.add(new File([bytes], name));
        return transfer;
      },
      [name, Buffer.from(content).toString("base64")],
    );
    await target.dispatchEvent("drop", { dataTransfer });
  }

  /** Pastes from the clipboard, wherever the focus is. */
  async paste(text) {
    await this.page.context().grantPermissions(["clipboard-write"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.keys("ControlOrMeta+V");
  }

  /** Presses a button, and returns the file that it gives. */
  async download(name, read = textOf) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return read(await file.createReadStream());
  }
}

/** Tries `check` until it no longer throws. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(25);
    }
  }
}

/** Whether all of `target` is on the screen. */
export function isInSight(target) {
  return target.evaluate((element) => {
    const { top, right, bottom, left } = element.getBoundingClientRect();
    return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
  });
}

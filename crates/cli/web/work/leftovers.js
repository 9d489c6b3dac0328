import { button, html, refill } from "../ui/dom.js";
import { listed } from "../ui/words.js";
import { entriesOf, isPartOf } from "./draft.js";
import { questionChanged } from "./events.js";

/** @import { Source } from "../ui/source.js" */
/** @import { Draft } from "./draft.js" */

/** @typedef {{ title: string, save: () => Draft, restore: (draft: Draft) => void }} Setting */

/**
 * What was set for one file would mislead about the next. This clears it when a file is replaced,
 * says so, and offers it back.
 */
export class Leftovers {
  element = html("div", { class: "notice", role: "status" });

  /**
   * @param {Source} source
   * @param {Draft[]} examples What came with one of these goes with it, and without a word.
   * @param {{ particular: Setting[], general?: Setting[] }} settings General ones may hold for many
   *   files, so they stay if the user set them.
   */
  constructor(source, examples, { particular, general = [] }) {
    source.element.addEventListener("replace", () => {
      const shown = source.save();
      const example = examples.find((it) => entriesOf(shown).length > 0 && isPartOf(shown, it));
      for (const setting of [...particular, ...general]) {
        if (isPartOf(setting.save(), example ?? {})) setting.restore({});
      }
      this.#clear(particular.filter((setting) => entriesOf(setting.save()).length > 0));
    });
  }

  dismiss() {
    this.element.replaceChildren();
  }

  /** @param {Setting[]} settings */
  #clear(settings) {
    const drafts = settings.map((setting) => setting.save());
    for (const setting of settings) setting.restore({});
    const bringBack = () => {
      settings.forEach((setting, index) => setting.restore(drafts[index]));
      this.dismiss();
      questionChanged(this.element);
    };
    const titles = listed(settings.map(({ title }) => `“${title}”`));
    const words = html("span", {}, `Cleared for the new file: ${titles}.`);
    refill(this.element, settings.length > 0 && [words, button("Bring back", bringBack)]);
  }
}

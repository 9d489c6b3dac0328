import { button, html } from "./dom.js";
import { download } from "./exports.js";
import { scroller } from "./table.js";

/**
 * A drawing that the engines made. It is shown whole, and can be enlarged if that has shrunk it.
 * @param {string} content SVG, which as an image can run no script.
 * @param {{ alt: string, fileName: string, legend?: Element }} description
 */
export function drawing(content, { alt, fileName, legend }) {
  const source = URL.createObjectURL(new Blob([content], { type: "image/svg+xml" }));
  const image = html("img", { src: source, alt, onload: () => URL.revokeObjectURL(source) });
  const toggleSize = () => {
    enlarger.ariaPressed = String(image.classList.toggle("enlarged"));
  };
  const enlarger = button("Enlarge", toggleSize, { "aria-pressed": "false", hidden: true });
  new ResizeObserver(() => {
    enlarger.hidden = image.width >= image.naturalWidth && !image.matches(".enlarged");
  }).observe(image);
  const saver = button("Download drawing", () => download(fileName, content));
  const buttons = html("div", { class: "buttons" }, saver, enlarger);
  return html("div", { class: "drawing" }, scroller(alt, image), legend, buttons);
}

import { button, html } from "./dom.js";

/**
 * Lets a file be dropped on `target`, and returns a button that chooses one.
 * @param {HTMLElement} target
 * @param {(file: File) => void} take
 */
export function acceptFiles(target, take) {
  target.classList.add("drop-target");
  target.addEventListener("dragover", (event) => {
    target.classList.toggle("dragged-over", carriesFiles(event));
  });
  target.addEventListener("dragleave", () => target.classList.remove("dragged-over"));
  target.addEventListener("drop", (event) => {
    target.classList.remove("dragged-over");
    const file = event.dataTransfer?.files[0];
    if (file) take(file);
  });

  const picker = html("input", { type: "file", hidden: true });
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    // Emptied, so that the same file can be chosen again after it was edited.
    picker.value = "";
    if (file) take(file);
  });
  return [button("Choose a file…", () => picker.click()), picker];
}

/** A file that misses its target goes to the view's first, and never replaces the page. */
export function catchStrayFiles() {
  addEventListener("dragover", (event) => {
    if (carriesFiles(event)) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    if (event.target instanceof Element && event.target.closest(".drop-target")) return;
    const target = document.querySelector(".drop-target:not([hidden])");
    target?.dispatchEvent(new DragEvent("drop", { dataTransfer: event.dataTransfer }));
  });
}

/** @param {DragEvent} event */
function carriesFiles(event) {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

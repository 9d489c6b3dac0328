// A user's file, as the server takes it.

import { Refusal } from "./refusal.js";

/** @import { Upload } from "./ask.js" */

/** In Base64 this fits the cap on a request, which is in src/serve/caps.rs. */
const MOST_MEGABYTES = 95;

/**
 * The bytes go as they are: encodings and compression are the engines' business.
 * @param {File} file
 * @returns {Promise<Upload>}
 * @throws {Refusal}
 */
export async function uploadOfFile(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    const limit = `the page's limit of ${MOST_MEGABYTES} MB`;
    throw new Refusal(`${file.name} is over ${limit}; gzip it, or use the command, which has none`);
  }
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.addEventListener("loadend", resolve);
    reader.readAsDataURL(file);
  });
  if (typeof reader.result !== "string") {
    throw new Refusal(`${file.name} cannot be read; is it a folder, or has it changed since?`);
  }
  return { base64: reader.result.split(";base64,")[1] ?? "" };
}

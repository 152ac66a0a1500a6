// Files, to and from the parts of a message.

import { h } from "./dom.js";

// As base64, this much still fits in the server's 4 MB.
const MAX_BYTES = 2.5 * 2 ** 20;

export function save(part) {
  const bytes = Uint8Array.from(atob(part.raw), (character) => character.charCodeAt(0));
  // Never its own type: a receipt that is HTML must not open as a page of this origin.
  const url = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  h("a", { href: url, download: part.filename || "tripwright" }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export function fileInput() {
  const input = h("input", { type: "file" });
  input.addEventListener("change", () => {
    const [first, second] = input.files;
    const tooLarge = first?.size > MAX_BYTES ? "That file is larger than 2.5 MB." : "";
    input.setCustomValidity(second ? "Choose one file at a time." : tooLarge);
    input.reportValidity();
  });
  return input;
}

/** A file that is dropped on `area` becomes the input's. Other things drop as usual. */
export function acceptDrops(area, input) {
  const onFiles = (type, action) =>
    area.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      area.classList.toggle("dropping", type === "dragover");
      action?.(event.dataTransfer.files);
    });
  onFiles("dragover");
  onFiles("dragleave");
  onFiles("drop", (files) => {
    input.files = files;
    input.dispatchEvent(new Event("change"));
  });
}

/** The parts for whatever has been chosen in a file input. */
export function chosenParts(input) {
  const read = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () =>
        resolve({
          raw: reader.result.split(",")[1] ?? "",
          filename: file.name,
          mediaType: file.type,
        });
      reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
      reader.readAsDataURL(file);
    });
  return Promise.all([...input.files].map(read));
}

// Uploading many questions: dropped folders, and the report that comes back.

import { showError } from "./send.js";

// The server's limits. Past them it stops reading, and a browser may then show no reply at all.
const MOST_FILES = 1000;
const MOST_BYTES = 250_000_000;

const form = document.getElementById("batch");
const report = document.getElementById("batch-report");

export function give(input, files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  input.files = transfer.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

export function offerMany(files) {
  if (!form) return false;
  give(form.elements.archive, files);
  form.elements.archive.focus();
  return true;
}

// A file from a dropped folder is named by its path.
export async function dropped(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return [...transfer.files];
  return (await Promise.all(entries.map(filesIn))).flat();
}

async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((...ends) => entry.file(...ends));
    return [new File([file], entry.fullPath.slice(1))];
  }
  if (entry.name.startsWith(".")) return [];
  const reader = entry.createReader();
  const files = [];
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    files.push(...(await Promise.all(some.map(filesIn))).flat());
  }
  return files;
}

function excess() {
  const files = [...form.elements.archive.files, ...form.elements.folder.files];
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (bytes > MOST_BYTES) return `The files come to more than ${MOST_BYTES / 1e6} MB. Upload them in parts.`;
  if (files.length > MOST_FILES) return "That is more than 1,000 loose files. Put them in a ZIP.";
  return null;
}

if (form) {
  form.addEventListener("submit", (event) => {
    const message = excess();
    if (!message) return;
    event.preventDefault();
    event.stopPropagation();
    showError(form, message);
  });
  // A browser will not send a file that has changed since it was chosen, and sending the same
  // files again would make a version of each question.
  new MutationObserver(() => {
    form.elements.archive.value = form.elements.folder.value = "";
    report.focus();
  }).observe(report, { childList: true });
}

import { allDrafts, dropDraft } from "./drafts.js";

const PAUSE_MS = 6000;

// A draft says something of an undisclosed question, so none outlasts the study.
allDrafts().forEach(dropDraft);

const link = document.getElementById("return");
if (link) {
  const leaving = setTimeout(() => location.assign(link.href), PAUSE_MS);
  document.getElementById("stay").addEventListener("click", (event) => {
    clearTimeout(leaving);
    event.target.hidden = true;
    document.getElementById("leaving").textContent = "Use the button when you are ready.";
    link.focus();
  });
}

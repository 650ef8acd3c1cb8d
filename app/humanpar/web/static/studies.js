// What was worked out from other files or settings must not stay on show.

const form = document.getElementById("study-form");
const result = document.getElementById("result");

form.addEventListener("input", (event) => {
  if (result.contains(event.target)) return;
  result.replaceChildren();
  document.getElementById("download")?.remove();
  if (event.target.type === "file") document.getElementById("columns").replaceChildren();
});

// What every page shares. A form marked data-own is left to its page's own script.

import { send, showError } from "./send.js";

const REFRESH_MS = 3000;

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post" || "own" in form.dataset) return;
  event.preventDefault();
  const button = event.submitter;
  const { confirm: warning, target } = { ...form.dataset, ...button?.dataset };
  if (form.ariaBusy || (warning && !confirm(warning))) return;
  form.ariaBusy = "true";
  showError(form, null);
  try {
    const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
    const reply = await send(url, new FormData(form, button));
    if (reply.location) return location.assign(reply.location);
    document.getElementById(target).innerHTML = reply.html;
  } catch (refusal) {
    showError(form, refusal.message);
  }
  form.ariaBusy = null;
});

// A page that the back button brings from memory would be stale, and its forms still busy.
addEventListener("pageshow", (event) => event.persisted && location.reload());

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const box = button.parentElement.querySelector("textarea");
  box.select();
  await navigator.clipboard.writeText(box.value);
  button.textContent = "Copied";
});

// data-when="kind=single" shows a part of a form only while that field has that value, or one
// of several with commas between.
function showWhatApplies() {
  for (const part of document.querySelectorAll("[data-when]")) {
    const [name, values] = part.dataset.when.split("=");
    const chosen = new FormData(part.closest("form")).getAll(name);
    part.hidden = !values.split(",").some((value) => chosen.includes(value));
  }
}
document.addEventListener("change", showWhatApplies);
showWhatApplies();

// A reload would cancel a link that has just been followed.
let isLeaving = false;
addEventListener("beforeunload", () => (isLeaving = true));

// Regions marked data-live follow the server's. A new data-stage changes the whole page.
async function refresh() {
  const regions = document.querySelectorAll("[data-live]");
  if (!regions.length) return;
  const reply = document.hidden ? null : await send(location.href).catch(() => null);
  if (isLeaving) return;
  const fresh = new DOMParser().parseFromString(reply?.html ?? "", "text/html");
  for (const region of regions) {
    const next = fresh.getElementById(region.id);
    if (!next) continue;
    if (next.dataset.stage !== region.dataset.stage && !hasUnsavedWork()) return location.reload();
    const isInUse = region.contains(document.activeElement);
    if (!isInUse && next.innerHTML !== region.innerHTML) region.innerHTML = next.innerHTML;
  }
  setTimeout(refresh, REFRESH_MS);
}
setTimeout(refresh, REFRESH_MS);

function hasUnsavedWork() {
  const boxes = document.querySelectorAll("textarea, input:not([type=hidden])");
  return [...boxes].some((box) => box.readOnly || box.value !== box.defaultValue);
}

// A token after the # of a link never reaches a server or its logs.
const fromLink = document.querySelector("[data-from-link]");
if (fromLink && location.hash) {
  fromLink.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
}

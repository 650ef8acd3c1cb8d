// An element with data-reply shows what that address makes of the forms named in data-follows,
// at once and whenever they change. Nothing is stored, and no file is sent.

import { send } from "./send.js";

const PAUSE_MS = 200;

function fieldsOf(forms) {
  const fields = new FormData();
  for (const [name, value] of forms.flatMap((form) => [...new FormData(form)])) {
    if (typeof value === "string") fields.append(name, value);
  }
  return fields;
}

function follow(place) {
  const forms = place.dataset.follows.trim().split(" ").map((id) => document.getElementById(id));
  let timer, latest;

  async function update() {
    const mine = (latest = send(place.dataset.reply, fieldsOf(forms)).catch((refusal) => ({ refusal })));
    const { html, refusal } = await mine;
    if (mine !== latest) return;
    if (refusal) {
      const notice = Object.assign(document.createElement("p"), { className: "notice poor" });
      notice.textContent = refusal.message;
      place.replaceChildren(notice);
    } else {
      place.innerHTML = html;
    }
  }

  function updateSoon() {
    clearTimeout(timer);
    timer = setTimeout(update, PAUSE_MS);
  }

  for (const form of forms) form.addEventListener("input", updateSoon);
  update();
}

document.querySelectorAll("[data-reply]").forEach(follow);

// The question's page: loading it, zooming by button, pinch or Ctrl and wheel, and panning.

const STEP = 1.4;
const LARGEST = 4;
const LARGEST_FIT = 2;
const STALLED_MS = 45_000;

const viewer = document.querySelector(".viewer");
const pane = viewer.querySelector(".pane");
const image = pane.querySelector("img");
let scale = 1;
let isFitted = true;
let stalled;

export function onRetry(listener) {
  viewer.querySelector("[data-retry]").addEventListener("click", listener);
}

// Resolves to whether the page can now be seen.
export function loadPage(url) {
  showPart("loading");
  clearTimeout(stalled);
  return new Promise((resolve) => {
    const settle = (isLoaded) => {
      clearTimeout(stalled);
      image.onload = image.onerror = null;
      showPart(isLoaded ? "image" : "failed");
      if (isLoaded) {
        pane.style.setProperty("--shape", image.naturalWidth / image.naturalHeight);
        zoomTo(0);
      }
      resolve(isLoaded);
    };
    image.onload = () => settle(true);
    image.onerror = () => settle(false);
    stalled = setTimeout(image.onerror, STALLED_MS);
    image.src = url;
  });
}

function showPart(part) {
  image.hidden = part !== "image";
  pane.querySelector("[data-loading]").hidden = part !== "loading";
  pane.querySelector("[data-failed]").hidden = part !== "failed";
  for (const button of viewer.querySelectorAll("[data-zoom]")) button.disabled = image.hidden;
  viewer.querySelector("[data-scale]").hidden = image.hidden;
}

function fittingScale() {
  const { width, height } = pane.getBoundingClientRect();
  return Math.min(width / image.naturalWidth, height / image.naturalHeight, LARGEST_FIT);
}

// What lies under (x, y) stays there.
function zoomTo(wanted, x, y) {
  if (image.hidden) return;
  const frame = pane.getBoundingClientRect();
  const before = image.getBoundingClientRect();
  x ??= frame.left + frame.width / 2;
  y ??= frame.top + frame.height / 2;
  const fitting = fittingScale();
  scale = Math.max(Math.min(wanted, LARGEST), wanted === 1 ? 0 : fitting);
  isFitted = scale === fitting;
  image.style.width = `${Math.floor(image.naturalWidth * scale)}px`;
  pane.classList.toggle("zoomed", scale > fitting);
  viewer.querySelector("[data-scale]").textContent = `${Math.round(100 * scale)}%`;
  const after = image.getBoundingClientRect();
  pane.scrollLeft += after.left + ((x - before.left) / before.width) * after.width - x;
  pane.scrollTop += after.top + ((y - before.top) / before.height) * after.height - y;
}

viewer.querySelector(".tools").addEventListener("click", ({ target }) => {
  const wanted = { in: scale * STEP, out: scale / STEP, fit: 0, full: 1 }[target.dataset.zoom];
  if (wanted !== undefined) zoomTo(wanted);
});

new ResizeObserver(() => isFitted && zoomTo(0)).observe(pane);

pane.addEventListener("wheel", (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoomTo(scale * Math.exp(-event.deltaY / 200), event.clientX, event.clientY);
}, { passive: false });

let scalePerPixel = 0;
const spread = ([a, b]) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;

pane.addEventListener("touchstart", ({ touches }) => {
  if (touches.length === 2) scalePerPixel = scale / spread(touches);
}, { passive: true });

pane.addEventListener("touchmove", (event) => {
  if (event.touches.length !== 2) return;
  if (event.cancelable) event.preventDefault();
  const [a, b] = event.touches;
  zoomTo(scalePerPixel * spread([a, b]), (a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
}, { passive: false });

// Fingers pan by themselves; a mouse drags.
image.addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse" && event.buttons === 1) pane.scrollBy(-event.movementX, -event.movementY);
});

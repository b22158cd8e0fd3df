// Whoever changes something that is on screen calls redraw(); the page is drawn once for all of it.

let draw = () => {};
let due = false;

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
  redraw();
}

export function redraw() {
  if (due) return;
  due = true;
  // Not an animation frame: a background tab gets none.
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

// The gallery: a list of the built-in effects, the one that plays, and its file to edit.

import init, { exhibits, Player } from "./player.js";

/** A frame after the tab was hidden takes no longer step than this, in seconds. */
const LONGEST_STEP = 0.1;
/** Milliseconds without typing before an edit plays. */
const TYPING_PAUSE = 400;

const [nav, canvas, editor, summary, count, error] = ["nav", "canvas", "textarea", "#summary", "#count", "#error"].map(
  (selector) => document.querySelector(selector),
);

/** @param {Error} failure */
function show(failure) {
  error.textContent = failure.message;
}

async function start() {
  if (!navigator.gpu) throw new Error("This browser has no WebGPU.");
  await init();
  const player = await Player.open(canvas);
  const effects = exhibits();
  const camera = { turn: 0, zoom: 1 };
  let chosen;

  function play() {
    try {
      player.load(chosen.name, editor.value);
      error.textContent = "";
    } catch (failure) {
      show(failure);
    }
  }

  function choose() {
    chosen = effects.find(({ name }) => `#${name}` === location.hash.toLowerCase()) ?? effects[0];
    for (const link of nav.querySelectorAll("a")) link.ariaCurrent = link.textContent === chosen.name;
    summary.textContent = chosen.summary;
    editor.value = chosen.text;
    Object.assign(camera, { turn: 0, zoom: 1 });
    play();
  }

  for (const { name } of effects) {
    nav.append(Object.assign(document.createElement("a"), { href: `#${name}`, textContent: name }));
  }
  addEventListener("hashchange", choose);
  let typing;
  editor.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(play, TYPING_PAUSE);
  });
  canvas.addEventListener("pointermove", ({ buttons, movementX }) => {
    if (buttons) camera.turn -= movementX / 200;
  });
  canvas.addEventListener("wheel", ({ deltaY }) => {
    camera.zoom = Math.min(Math.max(camera.zoom * 1.1 ** Math.sign(deltaY), 0.05), 20);
  }, { passive: true });
  choose();

  for (let last = await new Promise(requestAnimationFrame); ; ) {
    const now = await new Promise(requestAnimationFrame);
    for (const [side, length] of [["width", canvas.clientWidth], ["height", canvas.clientHeight]]) {
      const pixels = Math.max(Math.round(length * devicePixelRatio), 1);
      if (canvas[side] !== pixels) canvas[side] = pixels;
    }
    try {
      player.advanceLoading();
    } catch (failure) {
      show(failure);
    }
    if (player.isFinished()) player.restart();
    player.step(Math.min((now - last) / 1000, LONGEST_STEP));
    player.draw(camera.turn, camera.zoom);
    count.textContent = `${player.alive().toLocaleString()} particles. Drag to turn, scroll to zoom.`;
    last = now;
  }
}

start().catch(show);

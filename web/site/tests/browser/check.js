// Plays each effect that `main.rs` hands out, and posts back what happened.

import init, { Player } from "./player.js";

/** Long steps, because the adapter is a CPU. */
const STEP = 1 / 12;
const canvas = document.querySelector("canvas");

// The player keeps its device to itself, and only the device knows of errors in shaders.
let device;
const requestDevice = GPUAdapter.prototype.requestDevice;
GPUAdapter.prototype.requestDevice = async function (descriptor) {
  device = await requestDevice.call(this, descriptor);
  device.pushErrorScope("validation");
  device.pushErrorScope("internal");
  return device;
};
const modules = [];
const createShaderModule = GPUDevice.prototype.createShaderModule;
GPUDevice.prototype.createShaderModule = function (descriptor) {
  const module = createShaderModule.call(this, descriptor);
  modules.push([module, descriptor.code.split("\n")]);
  return module;
};

/** Every complaint since the last call. */
async function complaints() {
  const found = [];
  for (const [module, lines] of modules.splice(0)) {
    for (const { type, message, lineNum } of (await module.getCompilationInfo()).messages) {
      if (type === "error") found.push(`${module.label}: ${message}\n    ${lines[lineNum - 1]}`);
    }
  }
  const errors = [await device.popErrorScope(), await device.popErrorScope()].filter(Boolean);
  device.pushErrorScope("validation");
  device.pushErrorScope("internal");
  return found.length ? found : errors.map(({ message }) => message);
}

/** The canvas's pixels. They can be read only in the task that drew them. */
function pixels() {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  return [...copy.getImageData(0, 0, canvas.width, canvas.height).data];
}

async function check(player, { name, text, plays }) {
  player.load(name, text);
  while (player.advanceLoading()) await device.queue.onSubmittedWorkDone();
  const seconds = plays ? player.previewTime() ?? 2 : STEP;
  const steps = Math.max(Math.ceil(seconds / STEP), 1);
  for (let step = 0; step < steps; step++) {
    player.step(seconds / steps);
    await device.queue.onSubmittedWorkDone();
  }
  // A frame with no step fetches the counts, and a later one has them.
  for (let frame = 0; frame < 4; frame++) {
    player.step(0);
    await device.queue.onSubmittedWorkDone();
  }
  player.draw(0, 1);
  return { pixels: plays ? pixels() : [], alive: player.alive(), errors: await complaints() };
}

/** The gallery itself must list the effects, and count the particles of one. */
async function visitGallery() {
  const frame = Object.assign(document.createElement("iframe"), { src: "index.html#tether", width: 400, height: 100 });
  document.body.append(frame);
  const text = (selector) => frame.contentDocument.querySelector(selector)?.textContent ?? "";
  while (!/^[1-9]/.test(text("#count")) && !text("#error")) await new Promise((wake) => setTimeout(wake, 100));
  const links = [...frame.contentDocument.querySelectorAll("nav a")].map((link) => link.textContent);
  return { links, errors: [text("#error")].filter(Boolean) };
}

/** @param {() => Promise<object>} work */
async function report(work) {
  const outcome = await work().catch((failure) => ({ errors: [String(failure)] }));
  await fetch("report", { method: "POST", body: JSON.stringify(outcome) });
}

const opening = init().then(() => Player.open(canvas));
for (const job of await (await fetch("jobs")).json()) await report(async () => check(await opening, job));
await report(visitGallery);

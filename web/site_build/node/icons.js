// This script draws the mark as the PNG files that home screens want.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Resvg } from "@resvg/resvg-js";

const { mark, background, icons, out } = JSON.parse(process.argv[2]);
const image = `data:image/svg+xml;base64,${readFileSync(mark).toString("base64")}`;

for (const [name, { size, margin }] of Object.entries(icons)) {
  const inset = size * margin;
  const side = size - 2 * inset;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}">
    <image href="${image}" x="${inset}" y="${inset}" width="${side}" height="${side}"/></svg>`;
  // An icon with a margin gets cut to shape by the system, so it is filled to its corners.
  const options = { font: { loadSystemFonts: false }, ...(margin ? { background } : {}) };
  writeFileSync(join(out, `${name}.png`), new Resvg(svg, options).render().asPng());
}

// The - and + buttons change a box's text with these functions.

const ENTRY = /^([-+]?)\s*(\d+(?:\.\d*)?|\.\d+)(\s*[\p{L}'%][\p{L}.]*)?$/u;
const DICE = /^(.*?[dw]\s*[\d%].*?)(?:\s*([-+])\s*(\d+))?$/i;
const THOUSANDS = /(?<=\d),(?=\d{3}(?!\d))/g;
const NONE = "-";

/**
 * Every number of a list such as +8/+3, or the number added to dice, steps as far as its limits.
 * `box` is the input's data attributes. Text that is not numbers gives null.
 */
export function stepped(text, by, box) {
  const plain = text.trim().replace(/[−–]/g, "-").replace(/[’′]/g, "'").replace(THOUSANDS, "");
  const limited = (number) =>
    Math.min(box.most ?? Infinity, Math.max(box.least ?? -Infinity, tidy(number)));
  const [, dice, sign = "+", flat = 0] = ("dice" in box && DICE.exec(plain)) || [];
  if (dice) return dice + signed(limited(Number(sign + flat) + by)).replace(/^\+0$/, "");

  // In a list of whole numbers, a comma parts the entries.
  const parts = plain.split("list" in box && !/\p{L}/u.test(plain) ? /[/,;|]/ : /[/;|]/);
  const read = (part) => ENTRY.exec(part.trim().replace(",", ".")) ?? [];
  const entries = parts.map((part) => {
    if (part.trim() === NONE) return NONE;
    const [, sign, digits, unit = ""] = read(part);
    if (!digits) return null;
    const number = Number(sign + digits);
    if (!box.units) return ("signed" in box ? signed : String)(limited(number + by)) + unit;
    // A distance goes to the step's next multiple. A unit at the end of a list serves for all.
    const size = sizeOf(unit || read(parts.at(-1))[3], box.units);
    return size ? limited((Math.floor(tidy((number * size) / by)) + 1) * by) : null;
  });
  return entries.includes(null) ? null : entries.join("/");
}

/**
 * A signed number in a box of hit points is a wound or healing, so -5 cannot step to -6.
 * This change is sent in place of a figure. It is null where the figure should step as usual.
 */
export function woundStep(text, by, box) {
  const isWound = "woundedFrom" in box && Number(text) + by <= Number(box.woundedFrom);
  return isWound ? signed(by) : null;
}

/** `units` maps a pattern for each unit's spellings to its size in the unit of the box's label. */
function sizeOf(unit, units) {
  if (!unit) return 1;
  const isNamed = ([spellings]) => new RegExp(`^\\s*(${spellings})\\.?$`, "i").test(unit);
  return Object.entries(JSON.parse(units)).find(isNamed)?.[1];
}

const tidy = (number) => Number(number.toFixed(6));
const signed = (number) => `${number >= 0 ? "+" : ""}${number}`;

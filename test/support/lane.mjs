// Switches the lane off, or keeps it awake. No option does that, since users see no difference.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const require = createRequire(import.meta.url);
const PARTS = new URL('../../dist/parts/', import.meta.url);
const part = readdirSync(PARTS)
  .map((name) => new URL(name, PARTS))
  .find((url) => readFileSync(url, 'utf8').includes('"lane/lane":'));
/** The library has one copy of the class, and the command that runs in this process has another. */
const PROTOTYPES = [
  require(fileURLToPath(part))('lane/lane').Lane.prototype,
  require('../../dist/lane/lane.js').Lane.prototype,
];

/**
 * Runs `work` with the lane 'off', 'awake' or 'as it is'. Gives its result, how many records the
 * lane was offered, and how many it took.
 */
export async function withLane(setting, work) {
  const counts = { offered: 0, taken: 0 };
  const restorers = PROTOTYPES.map((prototype) => {
    const { isAwake, take } = prototype;
    if (setting !== 'as it is') prototype.isAwake = () => setting === 'awake';
    prototype.take = function (...values) {
      const offer = take.apply(this, values);
      if (offer !== 'cut') counts.offered++;
      if (typeof offer === 'number') counts.taken++;
      return offer;
    };
    return () => Object.assign(prototype, { isAwake, take });
  });
  try {
    return Object.assign({ result: await work() }, counts);
  } finally {
    for (const restore of restorers) restore();
  }
}

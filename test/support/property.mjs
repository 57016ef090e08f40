import fc from 'fast-check';

const { FUZZ_SECONDS, FUZZ_SEED } = process.env;

/** Seeded and quick. With FUZZ_SECONDS it runs for that long, from a new seed or FUZZ_SEED. */
export function check(property, numRuns = 200) {
  if (!FUZZ_SECONDS) return fc.assert(property, { seed: 1, numRuns });
  const seed = Number(FUZZ_SEED ?? Date.now() % 2 ** 31);
  const interruptAfterTimeLimit = 1000 * Number(FUZZ_SECONDS);
  return fc.assert(property, { seed, numRuns: 2 ** 31, interruptAfterTimeLimit });
}

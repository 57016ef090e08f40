import type { Run } from './run';

export async function diffInputs(_run: Run): Promise<void> {
  throw new Error('not built');
}

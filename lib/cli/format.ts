import type { Run } from './run';

export async function formatFiles(_run: Run): Promise<void> {
  throw new Error('not built');
}

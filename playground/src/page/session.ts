import type { Remote } from 'comlink';
import type { Input } from '../input';
import type { Reader, Summary } from '../worker/reader';
import { Background } from './background';

export function newReader(): Background<Reader> {
  return new Background(
    () => new Worker(new URL('../worker/reader.ts', import.meta.url), { type: 'module' }),
  );
}

/** The reading of the current input, which lives in a worker. */
export class Session {
  /** Undefined from an edit until its text has been read. */
  summary: Summary | undefined;
  private readonly reader = newReader();

  outdate(): void {
    this.summary = undefined;
    this.reader.cancel();
  }

  async read(input: Input): Promise<Summary> {
    this.outdate();
    return (this.summary = await this.reader.run((reader) => reader.read(input)));
  }

  /** While the reading is outdated there is no answer. The views ask again after the next one. */
  ask<Answer>(question: (reader: Remote<Reader>) => Promise<Answer>): Promise<Answer> {
    return this.summary ? this.reader.run(question) : new Promise(() => {});
  }
}

import { type Remote, wrap } from 'comlink';

/** A worker that starts with its first job, and whose jobs can be cancelled. */
export class Background<Api> {
  private running: { worker: Worker; api: Remote<Api> } | undefined;
  /** The function that rejects each unfinished job. */
  private readonly jobs = new Set<(cause: unknown) => void>();

  constructor(private readonly start: () => Worker) {}

  /** The promise of a job that is cancelled never settles, so no view draws an outdated answer. */
  run<Result>(job: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    const { api } = (this.running ??= this.started());
    return new Promise((resolve, reject) => {
      this.jobs.add(reject);
      job(api)
        .finally(() => this.jobs.delete(reject))
        .then(resolve, reject);
    });
  }

  /** A busy worker hears no message, so it is ended. An idle one is kept for the next job. */
  cancel(): void {
    if (this.jobs.size > 0) this.stop();
  }

  private stop(): void {
    this.running?.worker.terminate();
    this.running = undefined;
    this.jobs.clear();
  }

  private started(): { worker: Worker; api: Remote<Api> } {
    const worker = this.start();
    worker.onerror = ({ message }) => {
      // The event has no message if the worker's script did not arrive.
      const cause = message || 'Is its server still there?';
      const error = new Error(`A part of this page could not be loaded. ${cause}`);
      for (const reject of this.jobs) reject(error);
      this.stop();
    };
    return { worker, api: wrap<Api>(worker) };
  }
}

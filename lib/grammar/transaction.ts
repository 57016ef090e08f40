import type * as RDF from '@rdfjs/types';
import type { Listener, Output, QuadSink } from './output';

/**
 * Makes a record or an embedded block all or nothing. From `begin` on, it holds back what the
 * grammar sends to the output, until `commit` passes that on or `rollBack` forgets it.
 */
export class Transaction implements Output {
  readonly sink: QuadSink;
  readonly listener: Listener | undefined;
  /** Quads for the sink, and any other call as a function. Undefined outside a transaction. */
  private held: (RDF.Quad | (() => void))[] | undefined;

  constructor(private readonly target: Output) {
    const { sink, listener } = target;
    const { quad, endOfRecord } = sink;
    this.sink = {
      ...sink,
      quad: quad && ((each) => this.held?.push(each) ?? quad(each)),
      endOfRecord: endOfRecord && (() => this.call(endOfRecord)),
    };
    this.listener = listener && !listener.seesBrokenParts ? this.holding(listener) : listener;
  }

  begin(): void {
    this.held = [];
  }

  commit(): void {
    const { held = [] } = this;
    const { sink } = this.target;
    this.held = undefined;
    for (const each of held) {
      if (typeof each === 'function') each();
      else sink.quad!(each);
    }
  }

  rollBack(): void {
    this.held = undefined;
  }

  private call(call: () => void): void {
    if (this.held) this.held.push(call);
    else call();
  }

  private holding(listener: Listener): Listener {
    return {
      startNode: (...event) => this.call(() => listener.startNode?.(...event)),
      endNode: () => this.call(() => listener.endNode?.()),
      leftOut: (...event) => this.call(() => listener.leftOut?.(...event)),
      quad: (quad, place) => this.call(() => listener.quad(quad, place)),
    };
  }
}

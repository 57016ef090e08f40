// The start of every blank node label of an input. It differs from input to input, so that the
// N-Triples of separate runs can be joined.
import { uniqueLabelPrefix } from '../grammar/blank-nodes';
import { hash } from '../write/labels';
import { CHUNK_LENGTH } from './inputs/chunks';
import type { OpenInput } from './inputs/input';

export class LabelPrefixes {
  /** How often each hash has come up. An input that is given twice gets new blank nodes. */
  private readonly uses = new Map<string, number>();

  /**
   * A file or a download gets the same prefix in every run. Its first bytes count as well as its URL,
   * since one name can stand for many documents in turn. A pipe has no name, and gets a random prefix.
   */
  async of({ content, options }: OpenInput): Promise<string> {
    const { url, size, isLive } = content.origin;
    if (url === undefined || isLive) return uniqueLabelPrefix();
    const head = hash(await content.chunks.peek(CHUNK_LENGTH));
    const facts = [url, size, options.baseIRI, options.defaultGraph?.value, head];
    // Among millions of files, two might share one hash, so a part of a second hash follows it.
    const key = hash(JSON.stringify(facts)).toString(36) + head.toString(36).slice(-3);
    const uses = this.uses.get(key) ?? 0;
    this.uses.set(key, uses + 1);
    return `b${key}${uses === 0 ? '' : `R${uses}`}_`;
  }
}

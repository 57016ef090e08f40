import type { Reporter } from '../common/problems';
import type { FeedNode, FeedProperty } from './descriptions';
import type { FeedGraph } from './graph';

const BASE_LIMIT = 250_000;
const VALUES_PER_PROPERTY = 10;
/** A long text counts as one more value for each of this many characters. */
const CHARACTERS_PER_VALUE = 1000;

/**
 * Limits how many nested values one `Feed` holds. Each item gets its own copy of the nodes that it
 * shares with others, so without a limit the JSON could grow with the square of the input. Past the
 * limit, each node is copied only once more. An item thus still has the nodes that are its alone.
 */
export class RepetitionLimit {
  private readonly limit: number;
  private counted = 0;
  private isReported = false;
  /** The nodes, and the lists, that have been copied since the limit was passed. */
  private readonly nodes = new Set<FeedNode>();
  private readonly lists = new Set<FeedNode>();

  constructor(
    private readonly graph: FeedGraph,
    private readonly reporter: Reporter,
  ) {
    this.limit = BASE_LIMIT + VALUES_PER_PROPERTY * graph.size;
  }

  count(values: readonly FeedProperty[]): void {
    for (const { object } of values) this.counted += 1 + object.value.length / CHARACTERS_PER_VALUE;
  }

  /** Whether the node that is the value of `property` may be copied into the `Feed`. */
  admits(property: FeedProperty): boolean {
    const node = this.counted > this.limit && this.graph.node(property.object);
    if (!node) return true;
    const isRepeat = this.nodes.has(node);
    if (isRepeat) this.refuse(property);
    this.nodes.add(node);
    return !isRepeat;
  }

  /** As `FeedGraph.members`, but undefined for a list that may not be copied again. */
  members(property: FeedProperty): readonly FeedProperty[] | undefined {
    const node = this.counted > this.limit && this.graph.node(property.object);
    if (node && this.lists.has(node)) return this.refuse(property);
    const members = this.graph.members(property);
    if (members[0] === property) return members;
    if (node) this.lists.add(node);
    this.count(members);
    return members;
  }

  private refuse(at: FeedProperty): undefined {
    if (this.isReported) return;
    this.isReported = true;
    const message = `The nodes that the items share repeat more than ${this.limit} values.`;
    const repair = 'from here on, such nodes are in the quads but not repeated in the Feed';
    this.reporter.repair('limit-exceeded', message, repair, at);
  }
}

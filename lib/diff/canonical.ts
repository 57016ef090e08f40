// The last resort, for blank nodes that colours cannot tell apart: RDF Dataset Canonicalization
// (RDFC-1.0), by rdf-canonize. It can take factorial time, so its work is counted.
import { problemAt, RdfXmlError, START } from '../common/problems';
import { type Edge, Numbering } from './edges';

/** For one comparison. A step is about the work of copying one node's label. */
const MOST_STEPS = 50_000_000;
/** A look-up of a label takes this many steps, besides one for each node of the component. */
const STEPS_PER_LOOKUP = 20;
/** The algorithm recurses once for each node, and takes at least cubic time. */
const MOST_NODES = 1000;

/** The synchronous call is not among the package's documented ones, so its version is pinned. */
interface Canonize {
  _canonizeSync: (dataset: object[], options: object) => string;
}

function refusal(): RdfXmlError {
  const message =
    'Cannot tell whether the graphs are the same: some blank nodes look so much alike that ' +
    'matching them would pass the limit on work.';
  return new RdfXmlError(problemAt(START, 'error', 'limit-exceeded', message), message);
}

/**
 * The edges as plain triples, because RDFC-1.0 knows no triple terms. An edge that does not have
 * two nodes becomes a node itself.
 */
function triplesOf(edges: Edge[]): object[] {
  const triple = (subject: string, predicate: string, object: string): object => ({
    subject: { termType: 'BlankNode', value: subject },
    predicate: { termType: 'NamedNode', value: predicate },
    object: { termType: 'BlankNode', value: object },
    graph: { termType: 'DefaultGraph', value: '' },
  });
  return edges.flatMap(({ shape, nodes }, index) =>
    nodes.length === 2
      ? [triple(`n${nodes[0]}`, `${shape}`, `n${nodes[1]}`)]
      : [
          triple(`e${index}`, `${shape}`, `e${index}`),
          ...nodes.map((node, place) => triple(`e${index}`, `at${place}`, `n${node}`)),
        ],
  );
}

/**
 * The table in which rdf-canonize keeps its labels. Its own limit leaves out the permutations that
 * it tries, and a timeout would depend on the machine. But each permutation looks up a label here.
 */
class CountingMap extends Map<string, string> {
  constructor(private readonly onLookup: () => void) {
    super();
  }

  override has(label: string): boolean {
    this.onLookup();
    return super.has(label);
  }
}

export class CanonicalForms {
  private steps = 0;
  /** Stands in for SHA-256, which browsers have only as an asynchronous call. It has no clashes. */
  private readonly digests = new Numbering();

  /** Counts work against the limit, and throws once that is passed. */
  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MOST_STEPS) throw refusal();
  }

  /** A text that two components share if and only if they are isomorphic. */
  of(edges: Edge[]): string {
    const { _canonizeSync } = require('rdf-canonize') as Canonize;
    const size = new Set(edges.flatMap(({ nodes }) => nodes)).size;
    if (size > MOST_NODES) throw refusal();
    return _canonizeSync(triplesOf(edges), {
      algorithm: 'RDFC-1.0',
      maxWorkFactor: Infinity,
      canonicalIdMap: new CountingMap(() => this.spend(STEPS_PER_LOOKUP + size)),
      createMessageDigest: () => {
        let text = '';
        return {
          update: (more: string) => (text += `${more} `),
          digest: () => `${this.digests.of(text)};`,
        };
      },
    });
  }
}

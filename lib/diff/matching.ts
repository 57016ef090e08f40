// Pairs the components of one side with isomorphic ones of the other, by the cheapest proof first.
import { CanonicalForms } from './canonical';
import { Colouring } from './colouring';
import { addTo, componentsOf, type Edge, type Numbering } from './edges';

/** What it costs to colour and match one edge, in the steps of the limit on work. */
const STEPS_PER_EDGE = 200;

type Sides<Each> = [before: Each[], after: Each[]];

/** Takes away the pairs that have the same key. */
function withoutPairs<Each>(
  [before, after]: Sides<Each>,
  keyOf: (each: Each) => string,
): Sides<Each> {
  if (before.length === 0 || after.length === 0) return [before, after];
  const waiting = new Map<string, Each[]>();
  for (const each of before) addTo(waiting, keyOf(each), each);
  const added = after.filter((each) => !waiting.get(keyOf(each))?.pop());
  return [[...waiting.values()].flat(), added];
}

export class Matcher {
  private readonly canonical = new CanonicalForms();

  constructor(private readonly shapes: Numbering) {}

  /** The components of each side that have no isomorphic partner on the other. */
  unmatched<Each extends Edge>(before: Each[], after: Each[]): Sides<Each[]> {
    const components: Sides<Each[]> = [componentsOf(before), componentsOf(after)];
    const rest = withoutPairs(components, (edges) => new Colouring(edges).spell());
    if (rest.some((side) => side.length === 0)) return rest;
    // Different spellings prove nothing, since a tie may have been broken in another way.
    const suspects = new Map<string, Sides<Each[]>>();
    for (const [side, list] of rest.entries()) {
      for (const edges of list) {
        const key = `${edges.length} ${new Colouring(edges).fingerprint()}`;
        if (!suspects.has(key)) suspects.set(key, [[], []]);
        suspects.get(key)![side]!.push(edges);
      }
    }
    const left = [...suspects.values()].map((sides) => this.withoutIsomorphic(sides));
    return [left.flatMap(([removed]) => removed), left.flatMap(([, added]) => added)];
  }

  /** Sorts components with one fingerprint into classes. Copies that are spelt alike are tried once. */
  private withoutIsomorphic<Each extends Edge>(sides: Sides<Each[]>): Sides<Each[]> {
    const examples: Edge[][] = [];
    const classes = new Map<string, number>();
    return withoutPairs(sides, (edges) => {
      const spelling = new Colouring(edges).spell();
      if (!classes.has(spelling)) {
        const index = examples.findIndex((example) => this.areIsomorphic(example, edges));
        classes.set(spelling, index < 0 ? examples.push(edges) - 1 : index);
      }
      return `${classes.get(spelling)}`;
    });
  }

  private areIsomorphic(one: Edge[], other: Edge[]): boolean {
    const [left, right] = [this.pinned(one), this.pinned(other)];
    if (!left && !right) return this.canonical.of(one) === this.canonical.of(other);
    if (left && right && this.unmatched(left, right).flat().length === 0) return true;
    // Only failures can add up to quadratic time.
    this.canonical.spend(STEPS_PER_EDGE * one.length);
    return false;
  }

  /**
   * A node with a colour of its own can only be paired with the node of that colour, so it is as
   * good as an IRI, and becomes part of the shape. What hung on one such node, as a graph does on
   * its name, then falls apart into small components. Undefined if there is no such node.
   */
  private pinned(edges: Edge[]): Edge[] | undefined {
    const colouring = new Colouring(edges);
    const isPinned = (node: number): boolean => colouring.isUnique(node);
    if (!edges.some(({ nodes }) => nodes.some(isPinned))) return undefined;
    return edges.map(({ shape, nodes }) => {
      const pins = nodes.map((node) => (isPinned(node) ? colouring.colourOf(node) : '_'));
      return {
        shape: this.shapes.of(`${shape}:${pins.join()}`),
        nodes: nodes.filter((node) => !isPinned(node)),
      };
    });
  }
}

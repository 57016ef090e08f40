// Makes blank nodes and their labels.
import type * as RDF from '@rdfjs/types';
import { BlankNode, DataFactory } from 'rdf-data-factory';

/**
 * A blank node that has no name in the input, so only the quads of its own record can mention it.
 * A writer that holds that record can therefore nest the node without seeing the rest of the input.
 */
export class RecordBlankNode extends BlankNode {}

/** Readers that are given this factory make `RecordBlankNode`s. With any other, they make its plain terms. */
export class RecordDataFactory extends DataFactory {}

/** A random part of each label, so that other processes and other copies of this library make other labels. */
const THIS_COPY = Math.random().toString(36).slice(2, 10);
let documents = 0;

/** A label prefix that no other document has. */
export function uniqueLabelPrefix(): string {
  return `b${THIS_COPY}_${documents++}_`;
}

const NOT_ALPHANUMERIC = /[^A-Za-z0-9]/g;

/** Turns "a." into "a_2e_". This loop is faster than `replace` with a function. */
function escaped(id: string): string {
  let label = '';
  let start = 0;
  for (; NOT_ALPHANUMERIC.test(id); start = NOT_ALPHANUMERIC.lastIndex) {
    const index = NOT_ALPHANUMERIC.lastIndex - 1;
    label += `${id.slice(start, index)}_${id.charCodeAt(index).toString(16)}_`;
  }
  return label + id.slice(start);
}

/**
 * The blank nodes of one document. After the prefix, a generated label starts with a digit and the
 * label of an `rdf:nodeID` with "n", so no two can clash and none need be remembered. Every RDF
 * syntax can write these labels, which is not so for a node ID such as "a.".
 */
export class BlankNodes {
  /** How many have been generated. */
  count = 0;

  constructor(
    private readonly factory: RDF.DataFactory,
    private readonly prefix: string,
  ) {}

  /** A node without a name, which no other record can mention. */
  generate(): RDF.BlankNode {
    const { factory } = this;
    const label = this.prefix + this.count++;
    return factory instanceof RecordDataFactory
      ? new RecordBlankNode(label)
      : factory.blankNode(label);
  }

  /** The name of a graph. It is no `RecordBlankNode`, because a graph's name is always written out. */
  generateGraph(): RDF.BlankNode {
    return this.factory.blankNode(this.prefix + this.count++);
  }

  named(nodeId: string): RDF.BlankNode {
    return this.factory.blankNode(`${this.prefix}n${escaped(nodeId)}`);
  }
}

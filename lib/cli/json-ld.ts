// JSON-LD, through jsonld-streaming-serializer. The whole graph is held first: the context has to suit
// every IRI, and the serializer repeats a key unless the values of a property come together.
import type * as RDF from '@rdfjs/types';
import { DataFactory } from 'rdf-data-factory';
import { RDF as RDF_NS, RDF_TYPE } from '../common/namespaces';
import { Prefixes, type PrefixMap, type PrefixRules } from '../write/prefixes';
import { type Printer, unwritable } from '../write/printer';
import { type DescriptionTrees, NO_NESTING } from '../write/trees';
import { TURTLE_PREFIXES, withoutControls } from '../write/turtle';

const factory = new DataFactory();
const RDF_JSON = `${RDF_NS}JSON`;

/** JSON-LD 1.1 takes a term for a prefix only if its IRI ends in a delimiter. */
const RULES: PrefixRules = {
  ...TURTLE_PREFIXES,
  allows: (prefix) =>
    prefix.name !== '' && /[:/?#[\]@]$/.test(prefix.namespace) && TURTLE_PREFIXES.allows(prefix),
};

const schemeOf = (iri: string): string => iri.slice(0, iri.indexOf(':'));

/** The quad in a form that the serializer writes as it is. */
function forSerializer({ subject, predicate, object, graph }: RDF.Quad): RDF.Quad {
  // It would parse a literal of the type rdf:JSON, and so change its text.
  const isJson = object.termType === 'Literal' && object.datatype.value === RDF_JSON;
  const value = isJson ? factory.literal(object.value, factory.namedNode('rdf:JSON')) : object;
  // It moves statements to another graph if their subject equals a graph's name. No variable does.
  const name = graph.termType === 'BlankNode' ? `_:${graph.value}` : graph.value;
  return factory.quad(subject, predicate, value, name === '' ? graph : factory.variable(name));
}

export class JsonLdPrinter implements Printer {
  readonly nesting = NO_NESTING;
  readonly prefixes: Prefixes;
  private quads: RDF.Quad[] = [];
  /** The schemes of all IRIs. With a prefix "geo", the IRI geo:48,2 would be read as a short name. */
  private readonly schemes = new Set<string>();
  /** The IRIs with "//" after their authority. After a prefix, that would be read as a whole IRI. */
  private readonly withEmptySegment = new Set<string>();
  private hasJson = false;
  private hasLiteralType = false;

  constructor(prefixes: PrefixMap) {
    const rdf = { rdf: RDF_NS };
    this.prefixes = new Prefixes(RULES, { prefixes: Object.assign({ ...rdf }, prefixes, rdf) });
  }

  check({ subject, predicate, object, graph }: RDF.Quad): void {
    if (object.termType === 'Quad') throw unwritable('JSON-LD 1.1 cannot hold a triple term.');
    const isLiteral = object.termType === 'Literal';
    this.hasJson ||= isLiteral && object.datatype.value === RDF_JSON;
    this.hasLiteralType ||= isLiteral && predicate.value === RDF_TYPE;
    for (const term of [subject, predicate, isLiteral ? object.datatype : object, graph]) {
      if (term.termType !== 'NamedNode') continue;
      this.schemes.add(schemeOf(term.value));
      if (term.value.includes('//', term.value.indexOf(':') + 2)) {
        this.withEmptySegment.add(term.value);
      }
    }
    if (this.hasJson && this.schemes.has('rdf')) {
      throw unwritable('JSON literals cannot be written beside an IRI with the scheme "rdf:".');
    }
  }

  print({ roots }: DescriptionTrees): void {
    this.quads = roots.flatMap(({ quads }) => quads);
  }

  /** The document, in pieces. */
  async *text(): AsyncGenerator<string> {
    const { JsonLdSerializer } =
      require('jsonld-streaming-serializer') as typeof import('jsonld-streaming-serializer');
    const { Readable } = require('node:stream') as typeof import('node:stream');
    const options = { context: this.context(), useRdfType: this.hasLiteralType, space: '  ' };
    const serializer = new JsonLdSerializer(options).setEncoding('utf8');
    Readable.from(this.quads.map(forSerializer)).pipe(serializer);
    for await (const piece of serializer) yield withoutControls(piece);
  }

  private context(): PrefixMap {
    const prefixes = this.prefixes.takePending();
    for (const { namespace } of prefixes) this.schemes.add(schemeOf(namespace));
    const iris = [...this.withEmptySegment];
    const usable = prefixes.filter(
      ({ name, namespace }) =>
        !this.schemes.has(name) && !iris.some((iri) => iri.startsWith(`${namespace}//`)),
    );
    return Object.fromEntries(usable.map(({ name, namespace }) => [name, namespace]));
  }
}

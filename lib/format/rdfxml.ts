// Reads RDF/XML for formatting. A comment belongs to the innermost named node or the record that it
// stands in or whose last line it ends, or else to the next record.
import type * as RDF from '@rdfjs/types';
import type { Position } from '../common/problems';
import { attributeValue } from '../grammar/attributes';
import type { Listener, Place, Subject } from '../grammar/output';
import { attributeMeaning, type NameRole } from '../grammar/roles';
import { Engine } from '../read/engine';
import type { ReadOptions } from '../read/options';
import type { SubjectDescription } from '../write/trees';
import type { Tag } from '../xml/events';
import { attach, Source } from './source';

const REFERENCE_ROLES: NameRole[] = ['about', 'resource', 'datatype', 'type', 'annotation'];

interface OpenNode {
  readonly subject: Subject;
  readonly comments: string[];
  /** Undefined as long as the element has said nothing about its subject. */
  description?: SubjectDescription;
}

class RdfXmlSource extends Source implements Listener {
  private readonly open: OpenNode[] = [];
  private lastRecord: { description: SubjectDescription; line: number } | undefined;

  root(tag: Tag, at: Position): void {
    this.start = at;
    const base = attributeValue(tag, 'xml:base');
    if (base !== undefined) this.setBase(base, at);
  }

  startNode(subject: Subject, place: Place): void {
    this.noteReferences(place);
    this.open.push({ subject, comments: this.looseComments });
    this.looseComments = [];
  }

  endNode(position?: () => Position): void {
    const { subject, comments, description } = this.open.pop()!;
    const outer = this.open.at(-1);
    if (!outer) this.lastRecord = description && { description, line: position!().line };
    if (description && (!outer || subject.termType === 'NamedNode')) attach(comments, description);
    else if (outer) for (const comment of comments) outer.comments.push(comment);
    else this.looseComments = comments;
  }

  quad(quad: RDF.Quad, place: Place): void {
    this.noteReferences(place);
    const description = this.add(quad, place.scope.language);
    const node = this.open.at(-1);
    if (node?.subject === quad.subject) node.description = description;
  }

  aside(markup: string, { line }: Position): void {
    const { lastRecord } = this;
    const node = this.open.at(-1);
    if (node) node.comments.push(markup);
    else if (lastRecord?.line === line) attach([markup], lastRecord.description);
    else if (this.start) this.looseComments.push(markup);
  }

  private noteReferences(place: Place): void {
    this.checkBase(place.scope.base, place);
    const { name: element, attributes } = place.tag;
    this.name(element.prefix, element.namespace + element.local);
    for (const { name, value } of attributes) {
      const { role } = attributeMeaning(name);
      if (role === 'ID') this.id(value);
      else if (REFERENCE_ROLES.includes(role)) this.reference(value);
      else if (role === 'ordinary') this.name(name.prefix, name.namespace + name.local);
    }
  }
}

export function rdfXmlSource(file: Uint8Array, options: ReadOptions): Source {
  const source = new RdfXmlSource();
  const engine = new Engine(options, {
    output: { sink: { prefix: (...both) => source.prefix(...both) }, listener: source },
    onRoot: (tag, at) => source.root(tag, at),
  });
  engine.write(file);
  engine.end();
  return source;
}

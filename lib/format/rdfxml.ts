// Reads RDF/XML for formatting. A comment belongs to the innermost named node or the record that it
// stands in, or else to the next record.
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

  root(tag: Tag, at: Position): void {
    this.start = at;
    const base = attributeValue(tag, 'xml:base');
    if (base !== undefined) this.setBase(base, at);
  }

  startNode(subject: Subject, place: Place): void {
    this.noteReferences(place);
    this.open.push({ subject, comments: this.looseComments.splice(0) });
  }

  endNode(): void {
    const { subject, comments, description } = this.open.pop()!;
    const outer = this.open.at(-1);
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

  aside(markup: string): void {
    if (this.start) (this.open.at(-1)?.comments ?? this.looseComments).push(markup);
  }

  private noteReferences(place: Place): void {
    this.checkBase(place.scope.base, place);
    for (const { name, value } of place.tag.attributes) {
      const { role } = attributeMeaning(name);
      if (role === 'ID') this.id(value);
      else if (REFERENCE_ROLES.includes(role)) this.reference(value);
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

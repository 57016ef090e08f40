// A file that is to be formatted: its graph, and all else in it that has to stay.
import type * as RDF from '@rdfjs/types';
import { errorAt, type Position, type RdfXmlError } from '../common/problems';
import { Base, isAbsolute, resolve } from '../grammar/iri';
import { References } from '../write/references';
import { Descriptions, type SubjectDescription } from '../write/trees';

export const OWN_SCHEME = 'rdfxml-kit-file:';
/**
 * Stands for the URL of the file, so that the result is the same wherever the file lies. It has many
 * folders, so that "../a" and "../../a" stay two IRIs.
 */
export const OWN_URL = `${OWN_SCHEME}//!${'/!'.repeat(16)}`;

export function unformattable(at: Position, reason: string): RdfXmlError {
  return errorAt(at, 'unformattable', `The file is left as it is, as ${reason}.`);
}

export class Source {
  readonly descriptions = new Descriptions();
  /** The first namespace of each prefix. */
  readonly prefixes = new Map<string, string>();
  /** Where the first statement, directive or element starts. The text before it stays as it is. */
  start: Position | undefined;
  /** The comments among the directives before the first statement. */
  readonly openingComments: string[] = [];
  /** The comments that have no subject yet. Those that are left at the end close the file. */
  looseComments: string[] = [];
  base = Base.of(OWN_URL)!;
  private declaredBase: string | undefined;
  private readonly relative = new Set<string>();
  private readonly ids = new Set<string>();

  /** `language` is the latest tag as it is written, since the readers put tags in lower case. */
  add(quad: RDF.Quad, language: string): SubjectDescription {
    const { object } = quad;
    if (object.termType === 'Literal' && object.language === language.toLowerCase()) {
      object.language = language;
    }
    return this.descriptions.add(quad);
  }

  prefix(name: string, namespace: RDF.NamedNode): void {
    if (!this.prefixes.has(name)) this.prefixes.set(name, namespace.value);
  }

  setBase(written: string, at: Position): void {
    const base = Base.of(written, this.base)!;
    if (this.declaredBase !== undefined) return this.checkBase(base, at);
    this.declaredBase = written;
    this.base = base;
  }

  /** Subjects are sorted and joined, so no part of the output can have a base of its own. */
  checkBase(base: Base | undefined, at: Position): void {
    if (base?.iri !== this.base.iri) throw unformattable(at, 'its base changes here');
  }

  reference(written: string): void {
    if (!isAbsolute(written)) this.relative.add(written);
  }

  /** Grid models tell the definition of a resource, with rdf:ID, from a mention of it. */
  id(name: string): void {
    this.ids.add(name);
    this.reference(`#${name}`);
  }

  references(): References {
    const { base } = this;
    const asWritten = new Map(Array.from(this.relative, (each) => [resolve(each, base)!, each]));
    const ids = new Map(Array.from(this.ids, (name) => [`${base.iri}#${name}`, name]));
    // Under an absolute base, an IRI that is written in full stays so.
    const target = base.iri.startsWith(OWN_SCHEME) ? base.iri : '';
    return new References(target, this.declaredBase, asWritten, ids);
  }
}

export function attach(comments: string[], owner: SubjectDescription): void {
  for (const comment of comments) (owner.comments ??= []).push(comment);
}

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

/** For messages, in which a relative IRI is to look as the user has written it. */
export function withoutOwnUrl(message: string): string {
  return message.replaceAll(OWN_URL.slice(0, -1), '').replaceAll('"!#', '"#');
}

export function unformattable(at: Position, reason: string): RdfXmlError {
  return errorAt(at, 'unformattable', `The file is left as it is, as ${reason}.`);
}

export class Source {
  readonly descriptions = new Descriptions();
  /** The first namespace of each prefix. */
  private readonly prefixes = new Map<string, string>();
  private readonly prefixUses = new Map<string, number>();
  /** Where the first statement, directive or element starts. The text before it stays as it is. */
  start: Position | undefined;
  /** The comments among the directives before the first statement. */
  readonly openingComments: string[] = [];
  /** The comments that have no subject yet. Those that are left at the end close the file. */
  looseComments: string[] = [];
  base = Base.of(OWN_URL)!;
  private declaredBase: string | undefined;
  private readonly relative = new Set<string>();
  /** The IRIs and references that are written as prefixed names. */
  private readonly named = new Set<string>();
  private readonly ids = new Set<string>();

  /** `language` is the latest tag as it is written, since the readers put tags in lower case. */
  add(quad: RDF.Quad, language: string): SubjectDescription {
    let object: RDF.Term = quad.object;
    while (object.termType === 'Quad') object = object.object;
    if (object.termType === 'Literal' && object.language === language.toLowerCase()) {
      object.language = language;
    }
    return this.descriptions.add(quad);
  }

  prefix(name: string, namespace: RDF.NamedNode): void {
    if (!this.prefixes.has(name)) this.prefixes.set(name, namespace.value);
  }

  name(prefix: string, reference: string): void {
    this.prefixUses.set(prefix, (this.prefixUses.get(prefix) ?? 0) + 1);
    if (this.named.has(reference)) return;
    this.named.add(reference);
    this.reference(reference);
  }

  /** Of two names for one namespace, the writer takes the first. A second run finds the same order. */
  prefixesByUse(): [name: string, namespace: string][] {
    const uses = (name: string): number => this.prefixUses.get(name) ?? 0;
    return [...this.prefixes].sort(([a], [b]) => uses(b) - uses(a) || (a < b ? -1 : 1));
  }

  setBase(written: string, at: Position): void {
    const base = Base.of(written, this.base)!;
    if (this.declaredBase !== undefined || this.relative.size > 0) return this.checkBase(base, at);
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
    const references = new Map<string, string>();
    const named = new Set<string>();
    for (const reference of this.relative) {
      const iri = resolve(reference, base)!;
      references.set(iri, reference);
      if (this.named.has(reference) || this.named.has(iri)) named.add(iri);
    }
    const ids = new Map(Array.from(this.ids, (name) => [`${base.iri}#${name}`, name]));
    // Under an absolute base, an IRI that is only ever written in full stays so.
    const target = base.iri.startsWith(OWN_SCHEME) ? base.iri : '';
    return new References(target, this.declaredBase, { references, named, ids });
  }
}

export function attach(comments: string[], owner: SubjectDescription): void {
  for (const comment of comments) (owner.comments ??= []).push(comment);
}

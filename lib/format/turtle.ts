// Reads Turtle or TriG for formatting. A comment belongs to the statement that it stands in or
// before, or whose last line it ends.
import type * as RDF from '@rdfjs/types';
import type { ReadOptions } from '../read/options';
import type { TurtleSyntax } from '../read/router';
import type { Token } from '../read/turtle/n3-reading';
import { readTurtle } from '../read/turtle/parse';
import type { SubjectDescription } from '../write/trees';
import { attach, Source } from './source';

class TurtleSource extends Source {
  private previous: Token | undefined;
  private language = '';
  /** By prefix, as they are written. */
  private readonly namespaces = new Map<string, string>();
  /** The comments of the current statement, and the description of its subject. */
  private comments: string[] = [];
  private owner: SubjectDescription | undefined;
  private lastOwner: SubjectDescription | undefined;

  token(token: Token, isBetweenStatements: boolean): void {
    const { type, value, line, prefix = '' } = token;
    const { previous } = this;
    if (type === 'comment') {
      if (previous === undefined) return;
      const isLoose = isBetweenStatements && line !== previous.line;
      (isLoose ? this.looseComments : this.comments).push(`#${value}`);
      return;
    }
    const at = { line, column: token.start + 1 };
    if (isBetweenStatements) this.nextStatement();
    // The comments at the end of a graph stay in it.
    if (type === '}') this.owner ??= this.lastOwner;
    if (previous?.type === 'prefix') this.namespaces.set(previous.value, value);
    if (type === 'eof') this.looseComments = this.comments;
    else this.start ??= at;
    if (type === 'langcode') this.language = value;
    else if (previous?.type === '@base' || previous?.type === 'BASE') this.setBase(value, at);
    else if (type === 'IRI' || type === 'typeIRI') this.reference(value);
    else if (type === 'prefixed' || type === 'type')
      this.name(prefix, (this.namespaces.get(prefix) ?? '') + value);
    this.previous = token;
  }

  quad(quad: RDF.Quad): void {
    const description = this.add(quad, this.language);
    // The quads of a nested node come before the one that leads to it.
    if (this.owner?.subject.termType !== 'NamedNode') this.owner = description;
  }

  /** A directive has no subject. Its comments open the file, or else go on to the next statement. */
  private nextStatement(): void {
    const { comments, owner } = this;
    if (owner) attach(comments.splice(0), owner);
    else if (this.descriptions.all.length === 0) {
      for (const comment of comments.splice(0)) this.openingComments.push(comment);
    }
    for (const comment of this.looseComments.splice(0)) comments.push(comment);
    this.lastOwner = owner;
    this.owner = undefined;
  }
}

export function turtleSource(file: Uint8Array, syntax: TurtleSyntax, options: ReadOptions): Source {
  const source = new TurtleSource();
  readTurtle(file, syntax, options, {
    sink: { quad: (quad) => source.quad(quad), prefix: (...both) => source.prefix(...both) },
    onToken: (token, isBetweenStatements) => source.token(token, isBetweenStatements),
  });
  return source;
}

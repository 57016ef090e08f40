// The output of `rdfxml diff`: marked Turtle for people, and JSON for programs.
import type * as RDF from '@rdfjs/types';
import { printable } from '../../common/problems';
import type { Difference } from '../../diff/diff';
import { addTo } from '../../diff/edges';
import { prettyTrees } from '../../write/pretty';
import { References } from '../../write/references';
import { spell } from '../../write/terms';
import { TextQueue } from '../../write/text-queue';
import { Descriptions } from '../../write/trees';
import { TurtlePrinter } from '../../write/turtle';

const SIDES = [
  { key: 'removed', sign: '-', colour: 31 },
  { key: 'added', sign: '+', colour: 32 },
] as const;

interface TextOptions {
  /** An earlier prefix outranks a later one. */
  prefixes: [name: string, namespace: string][];
  hasColour: boolean;
  /** Set if an input has relative IRIs, which are then shown as such. */
  base: string | undefined;
}

/** Pretty Turtle, one subject at a time. */
class Statements {
  /** The `@prefix` lines that the statements so far need. */
  readonly directives: string[] = [];
  private readonly text = new TextQueue();
  private readonly printer: TurtlePrinter;

  constructor({ prefixes, base }: TextOptions) {
    const references = base === undefined ? undefined : new References(base, undefined);
    this.printer = new TurtlePrinter(this.text, { pretty: true, references });
    for (const [name, namespace] of prefixes) this.printer.prefixes.declare(name, namespace);
  }

  /** The lines about each subject, with a key that sorts by graph and then by subject. */
  *of(quads: RDF.Quad[]): Generator<[key: string, lines: string[]]> {
    const { printer } = this;
    const descriptions = new Descriptions();
    for (const quad of quads) descriptions.add(quad);
    const trees = prettyTrees(descriptions.all, printer.nesting, { labelPrefix: 'b', leading: [] });
    for (const root of trees.roots.splice(0)) {
      trees.roots[0] = root;
      printer.print(trees);
      printer.end();
      const lines = this.text.takeAll().trim().split('\n').map(printable);
      const head = lines.splice(
        0,
        lines.findIndex((line) => /^[^@]/.test(line)),
      );
      this.directives.push(...head.filter(Boolean));
      // Subjects without a name come last. In the order of their text, an edited one is near its old self.
      const subject = trees.isAnonymous(root.subject) ? `~${lines.join()}` : spell(root.subject);
      yield [`${spell(root.graph)} ${subject}`, lines];
    }
  }
}

/** A paragraph for each subject, with what was removed and then what was added. */
export function textDifference(difference: Difference, options: TextOptions): TextQueue {
  const statements = new Statements(options);
  const paragraphs = new Map<string, string[]>();
  for (const { key, sign, colour } of SIDES) {
    const [start, end] = options.hasColour ? [`\x1B[${colour}m`, '\x1B[0m'] : ['', ''];
    for (const [subject, lines] of statements.of(difference[key])) {
      addTo(paragraphs, subject, lines.map((line) => `${start}${sign} ${line}${end}\n`).join(''));
    }
  }
  const text = new TextQueue();
  for (const line of statements.directives.sort()) text.add(`${line}\n`);
  for (const [index, subject] of [...paragraphs.keys()].sort().entries()) {
    if (index > 0 || statements.directives.length > 0) text.add('\n');
    for (const part of paragraphs.get(subject)!) text.add(part);
  }
  return text;
}

/** Each quad is an object on a line of its own, with its terms as N-Triples spells them. */
export function jsonDifference(difference: Difference): TextQueue {
  const text = new TextQueue();
  for (const { key } of SIDES) {
    text.add(`${key === 'removed' ? '{' : ','}\n  "${key}": [`);
    for (const [index, { subject, predicate, object, graph }] of difference[key].entries()) {
      const terms = {
        subject: spell(subject),
        predicate: spell(predicate),
        object: spell(object),
        graph: spell(graph) || null,
      };
      text.add(`${index > 0 ? ',' : ''}\n    ${printable(JSON.stringify(terms))}`);
    }
    text.add(difference[key].length > 0 ? '\n  ]' : ']');
  }
  text.add('\n}\n');
  return text;
}

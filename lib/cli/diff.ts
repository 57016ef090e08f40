// The command `rdfxml diff`: reads two graphs, and writes what each has and the other lacks.

import { pathToFileURL } from 'node:url';
import type * as RDF from '@rdfjs/types';
import { DataFactory, type NamedNode } from 'rdf-data-factory';
import { RdfXmlError } from '../common/problems';
import { diff } from '../diff/diff';
import { encodeForbidden } from '../grammar/iri';
import { quadTape } from '../lane/tape';
import { readInput } from '../read/read-input';
import { routeOf } from '../read/router';
import { readTurtleInput } from '../read/turtle/parse';
import { inDefaultGraph } from '../write/checks';
import { arrangeFeed } from '../write/feed/arrangement';
import { CommandError } from './failures';
import type { OpenInput } from './inputs/input';
import { isUrl, withoutLogin } from './inputs/origin';
import { jsonDifference, textDifference } from './reports/difference';
import { wantsColour } from './reports/terminal-report';
import type { Run } from './run';

/** What git passes in place of a file that was added or deleted. */
const NO_FILE = '/dev/null';
/**
 * Put before the scheme of a base, so that an IRI shows whether it was resolved against that base.
 * It is random, so that no input has it already.
 */
const MARK = `x${Math.random().toString(36).slice(2, 10)}+`;

/** Takes the mark off again, and notes that it was there. */
class UnmarkingFactory extends DataFactory {
  hasSeenMark = false;

  override namedNode<Iri extends string>(iri: Iri): NamedNode<Iri> {
    if (!iri.startsWith(MARK)) return super.namedNode(iri);
    this.hasSeenMark = true;
    return super.namedNode(iri.slice(MARK.length) as Iri);
  }
}

/** OLD or NEW: all that one argument holds. */
class Side {
  readonly quads: RDF.Quad[] = [];
  readonly prefixes: [name: string, namespace: string][] = [];
  /** The base of the argument itself. The entries of a folder or an archive lie under it. */
  base: string | undefined;
  private readonly dataFactory = new UnmarkingFactory();
  private inputs = 0;

  constructor(
    private readonly run: Run,
    readonly name: string,
    private readonly label: string,
  ) {}

  /** Whether any IRI was resolved against the base. */
  get usesBase(): boolean {
    return this.dataFactory.hasSeenMark;
  }

  /** Without a `base`, relative IRIs are resolved against the place of the input. */
  async read(base: string | undefined): Promise<void> {
    if (this.name === NO_FILE) return;
    await this.run.eachInput((input) => this.add(input), { inputs: [this.name], base });
  }

  private async add(input: OpenInput): Promise<void> {
    const { dataFactory, quads, prefixes } = this;
    const { baseIRI } = input.options;
    if (!input.isEntry) this.base = baseIRI;
    const options = { ...input.options, dataFactory, baseIRI: baseIRI && MARK + baseIRI };
    const setup = { ...input.setup, labelPrefix: `${this.label}${this.inputs++}_` };
    const merges = this.run.request['merge-graphs'];
    const sink = {
      quad: (quad: RDF.Quad) => void quads.push(merges ? inDefaultGraph(quad) : quad),
      prefix: (name: string, { value }: RDF.NamedNode) => void prefixes.push([name, value]),
    };
    if (input.turtleSyntax) {
      await readTurtleInput(input, input.turtleSyntax, options, { ...setup, sink });
    } else if (routeOf(input.detection.format, options) === 'feed') {
      const feed = arrangeFeed(await input.whole(), options, { ...setup, needsAbsolute: true });
      for (const quad of feed.quads) sink.quad(quad);
      for (const prefix of [['rss', feed.rss] as [string, string], ...feed.prefixes])
        prefixes.push(prefix);
    } else {
      await readInput(input, options, { ...setup, output: { sink }, tape: quadTape });
    }
  }
}

/**
 * If OLD has relative IRIs, NEW is read as if it lay where OLD does, so that two copies of a file are
 * the same. Otherwise NEW keeps its own place, since OLD may be what `convert` has made of it.
 * Standard input has no place, so it is read second, and always takes that of the other side.
 */
async function readBoth(run: Run, before: Side, after: Side): Promise<void> {
  const { base } = run.request;
  const [first, second] = before.name === '-' ? [after, before] : [before, after];
  await first.read(base);
  if (run.account.hasFailed) return;
  const isShared = first.usesBase || second.name === '-';
  await second.read(base ?? (isShared ? (first.base ?? placeOf(first.name)) : undefined));
}

/** The URL that the entries of a folder or an archive lie under. */
function placeOf(name: string): string {
  return encodeForbidden(isUrl(name) ? new URL(withoutLogin(name)).href : pathToFileURL(name).href);
}

export async function diffInputs(run: Run): Promise<void> {
  const { request, account, onProblem } = run;
  const before = new Side(run, request.inputs[0]!, 'old');
  const after = new Side(run, request.inputs[1]!, 'new');
  run.onProblem = (name, problem) =>
    onProblem(name, { ...problem, message: problem.message.replaceAll(MARK, '') });
  await readBoth(run, before, after);
  if (account.hasFailed) return;
  let difference;
  try {
    difference = diff(before.quads.splice(0), after.quads.splice(0));
  } catch (error) {
    throw error instanceof RdfXmlError
      ? new CommandError(`${error.message} [${error.code}]`)
      : error;
  }
  account.hasResult = true;
  account.differs = difference.removed.length + difference.added.length > 0;
  const isTerminal = request.output === undefined && run.stdio.columns('stdout') !== undefined;
  const text = request.json
    ? jsonDifference(difference)
    : textDifference(difference, {
        prefixes: [...Object.entries(request.prefixes), ...after.prefixes, ...before.prefixes],
        hasColour: isTerminal && wantsColour(),
        base: [before, after].find((side) => side.usesBase)?.base,
      });
  for (let piece; (piece = text.take()) !== ''; ) await run.write(piece);
}

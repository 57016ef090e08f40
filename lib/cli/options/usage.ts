// The commands and their options. The argument parser and the help are both made from these tables.
import { DEFAULT_LIMITS, LIMIT_NAMES, type Limits } from '../../common/limits';
import { SYNTAXES } from '../../write/syntaxes';

export const COMMANDS = {
  convert: {
    inputs: 'INPUT...',
    summary:
      'Convert to another RDF syntax. It reads RDF/XML, RSS 1.0 feeds, Turtle, and the RDF inside PDF, images, SVG and HTML.',
    example: 'ontology.owl -o ontology.ttl',
  },
  feed: {
    inputs: 'INPUT',
    summary: 'Write an RSS 1.0, 0.90 or 1.1 feed as JSON.',
    example: 'news.rdf -o news.json',
  },
  validate: {
    inputs: 'INPUT...',
    summary: 'List every problem, as FILE:LINE:COLUMN: severity code message.',
    example: 'ontologies/ --fail-on-warning',
  },
  diff: {
    inputs: 'OLD NEW',
    summary: 'Show how two graphs differ, whatever their syntax, order and blank node labels.',
    example: 'released.owl ontology.ttl',
  },
  format: {
    inputs: 'FILE...',
    summary: 'Rewrite Turtle, TriG and RDF/XML files in the pretty layout, with their comments.',
    example: 'ontologies/ --check',
  },
  xmp: {
    inputs: 'INPUT...',
    summary: 'Write the XMP metadata of a PDF, an image or another file as JSON.',
    example: 'photo.jpg',
  },
  detect: {
    inputs: 'INPUT...',
    summary: 'Name the format of each input, and the rule that decided.',
    example: 'downloads/ --json',
  },
} as const;

export type CommandName = keyof typeof COMMANDS;

export const COMMAND_NAMES = Object.keys(COMMANDS) as CommandName[];

export const INPUT_SYNTAXES = ['rdfxml', 'turtle', 'ntriples', 'nquads', 'trig'] as const;

export const OUTPUT_SYNTAXES = [...SYNTAXES, 'jsonld'] as const;

export type OutputSyntax = (typeof OUTPUT_SYNTAXES)[number];

export interface Option {
  type: 'string' | 'boolean';
  /** The commands that take the option. */
  commands: readonly CommandName[];
  help: string;
  /** What the help calls the option's value. */
  value?: string;
  short?: string;
}

const flag = (commands: CommandName[], help: string): Option & { type: 'boolean' } => ({
  type: 'boolean',
  commands,
  help,
});

const text = (
  commands: CommandName[],
  value: string,
  help: string,
): Option & { type: 'string' } => ({
  type: 'string',
  commands,
  value,
  help,
});

const ALL = COMMAND_NAMES;
const CONVERT: CommandName[] = ['convert'];
const GRAPH_READERS: CommandName[] = ['convert', 'validate', 'diff'];
const allBut = (...left: CommandName[]): CommandName[] =>
  ALL.filter((each) => !left.includes(each));

export const OPTIONS = {
  output: {
    ...text(allBut('format'), 'FILE', 'write to FILE, which changes only on success'),
    short: 'o',
  },
  to: text(
    CONVERT,
    'SYNTAX',
    `${OUTPUT_SYNTAXES.join(', ')} (default: by the extension of the output, or else turtle)`,
  ),
  from: text(
    [...GRAPH_READERS, 'format'],
    'SYNTAX',
    `${INPUT_SYNTAXES.join(', ')} (default: by the extension or content of the input)`,
  ),
  pretty: flag(CONVERT, 'hold the whole graph, to sort and nest it'),
  prefix: {
    ...text(['convert', 'diff'], 'NAME=IRI', 'add or override a prefix; may repeat'),
    multiple: true,
  },
  'write-base': text(CONVERT, 'IRI', 'declare this base, and write the IRIs under it as relative'),
  graph: text(CONVERT, 'IRI', 'a name for the default graph, for nquads, trig and jsonld'),
  'graph-per-input': flag(CONVERT, 'put each input in the graph named by its URL'),
  'merge-graphs': flag(['convert', 'diff'], 'take the statements of all graphs as one graph'),
  json: flag(['validate', 'diff', 'detect'], 'write JSON'),
  check: flag(['format'], 'change nothing, and exit with 1 if a file would change'),
  report: text(['validate'], 'FORM', 'github for workflow annotations, or sarif'),
  'fail-on-warning': flag(['validate'], 'exit with 1 after a warning too'),
  'files-from': text(
    allBut('feed', 'diff'),
    'FILE',
    'read more inputs from FILE (or -), one on each line',
  ),
  'keep-going': flag(allBut('diff', 'format'), 'skip bad records and inputs, and then exit with 3'),
  concatenated: flag(GRAPH_READERS, 'read many documents that are joined in one input'),
  embedded: flag(GRAPH_READERS, 'read each rdf:RDF inside any XML'),
  cim: flag(GRAPH_READERS, 'read power grid models (IEC 61970-552, CGMES)'),
  'allow-duplicate-ids': flag(GRAPH_READERS, 'do not check that each rdf:ID is used once'),
  password: text([...GRAPH_READERS, 'xmp'], 'TEXT', 'open a locked PDF'),
  base: text(allBut('format'), 'IRI', "resolve relative IRIs against this, not the input's URL"),
  encoding: text(allBut('format'), 'LABEL', "the input's encoding, whatever it states"),
  strict: flag(ALL, 'treat harmless faults as errors too'),
  'strict-iris': flag(allBut('detect'), 'hold every IRI to RFC 3987, as strict stores do'),
  lenient: flag(
    allBut('format'),
    'repair what can be repaired (the default for feeds and for xmp)',
  ),
  timeout: text(
    allBut('format'),
    'SECONDS',
    'give up on a URL that sends nothing for so long (default 30)',
  ),
  quiet: { ...flag(ALL, 'show no warnings and no progress'), short: 'q' },
  help: { ...flag(ALL, 'show this text'), short: 'h' },
  version: { ...flag(ALL, 'show the version'), short: 'v' },
} as const satisfies Record<string, Option & { multiple?: true }>;

const LIMITS: Record<keyof Limits, string> = {
  depth: 'open elements',
  attributes: 'attributes on one element',
  valueLength: 'characters in one value',
  expansionAllowance: 'characters that entities may add',
  expansionRatio: 'beyond the allowance, what entities may add as a multiple of the input',
  inflatedBytes: 'decompressed bytes held in memory',
  recordLength: 'characters in one record',
};

export function limitFlag(name: string): string {
  return `max-${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

export const LIMIT_OPTIONS: Record<string, Option> = Object.fromEntries(
  LIMIT_NAMES.map((name) => [
    limitFlag(name),
    text(ALL, 'N', `${LIMITS[name]} (${DEFAULT_LIMITS[name]})`),
  ]),
);

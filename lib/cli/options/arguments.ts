// Reads the command line, and refuses whatever does not fit together.
import { extname } from 'node:path';
import { parseArgs } from 'node:util';
import { LIMIT_NAMES } from '../../common/limits';
import { type Mode, quote } from '../../common/problems';
import { isWritable } from '../../grammar/iri';
import { isRfc3987 } from '../../grammar/iri-syntax';
import type { InputOptions } from '../../read/read-input';
import { isKnownEncoding } from '../../xml/text/encoding';
import { UsageError } from '../failures';
import { isUrl, withoutLogin } from '../inputs/origin';
import { help } from './help';
import {
  COMMAND_NAMES,
  type CommandName,
  INPUT_SYNTAXES,
  LIMIT_OPTIONS,
  limitFlag,
  OPTIONS,
  OUTPUT_SYNTAXES,
  type OutputSyntax,
} from './usage';

const EXTENSIONS: Record<string, string> = {
  '.nt': 'ntriples',
  '.nq': 'nquads',
  '.trig': 'trig',
  '.rdf': 'rdfxml',
  '.rdfs': 'rdfxml',
  '.rdfxml': 'rdfxml',
  '.owl': 'rdfxml',
  '.xml': 'rdfxml',
  '.jsonld': 'jsonld',
  '.dot': 'dot',
  '.gv': 'dot',
  // `convert` refuses these names rather than write Turtle under them.
  '.rss': 'RSS',
  '.json': 'JSON',
  '.trix': 'TriX',
};

const SHORT_NAMES = new Map([
  ['ttl', 'turtle'],
  ['nt', 'ntriples'],
  ['nq', 'nquads'],
  ['xml', 'rdfxml'],
]);
/** The extensions that do not mislead if Turtle is written under them. */
const OF_TURTLE = /^(?:\.(?:ttl|turtle|n3|txt))?$/;
const OF_COMPRESSION = /^\.(?:bz2|xz|zst|br|zip|7z|tar|tgz)$/;

const NO_VALUE = 'needs a value (join it with "=" if it starts with "-")';

const REPORTS = ['github', 'sarif'] as const;

/** What the command line asks for: the flags as they were given, and what follows from them. */
export interface Request extends Omit<Flags, 'from' | 'report' | 'output' | 'graph' | 'base'> {
  command: CommandName;
  inputs: string[];
  output: string | undefined;
  syntax: OutputSyntax;
  from: (typeof INPUT_SYNTAXES)[number] | undefined;
  report: (typeof REPORTS)[number] | undefined;
  /** Namespaces by their prefix. */
  prefixes: Record<string, string>;
  graph: string | undefined;
  base: string | undefined;
  writtenBase: string | undefined;
  timeoutSeconds: number;
  /** The library's options, as far as they are the same for every input. */
  reading: InputOptions;
}

type Flags = ReturnType<typeof split>['values'];

function split(
  args: string[],
): ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>> {
  try {
    return parseArgs({ args, options: { ...LIMIT_OPTIONS, ...OPTIONS }, allowPositionals: true });
  } catch (error) {
    const [fault] = (error as Error).message.split(/\.\s|\.$/);
    // Node calls a value that starts with a dash "ambiguous".
    throw new UsageError(`${fault!.replace(/argument (?:is ambiguous|missing)$/, NO_VALUE)}.`);
  }
}

function commandOf(name: string | undefined, values: Flags): CommandName {
  const command = COMMAND_NAMES.find((each) => each === name);
  if (!command) {
    const fault =
      name === undefined ? 'A command is needed' : `${quote(withoutLogin(name))} is not a command`;
    throw new UsageError(`${fault}: use ${COMMAND_NAMES.join(', ')}.`);
  }
  for (const [option, { commands }] of Object.entries(OPTIONS)) {
    if (option in values && !commands.includes(command)) {
      throw new UsageError(`${command} does not take --${option}.`);
    }
  }
  return command;
}

function choiceOf<Choice>(option: string, choices: readonly Choice[], value: string): Choice {
  const name = value.toLowerCase();
  const choice = choices.find((each) => each === (SHORT_NAMES.get(name) ?? name));
  if (choice) return choice;
  throw new UsageError(`--${option} takes ${choices.join(', ')}, not ${quote(value)}.`);
}

function syntaxOf(command: CommandName, { to, output = '' }: Flags): OutputSyntax {
  if (to !== undefined || command !== 'convert')
    return choiceOf('to', OUTPUT_SYNTAXES, to ?? 'turtle');
  const name = EXTENSIONS[extname(output).toLowerCase()] ?? 'turtle';
  const syntax = OUTPUT_SYNTAXES.find((each) => each === name);
  if (syntax) return syntax;
  const fault = `convert does not write the syntax that ${quote(extname(output))} stands for`;
  throw new UsageError(
    `${fault}. Name the output .ttl, .nt, .nq, .trig, .rdf, .jsonld or .dot, or give --to.`,
  );
}

function checkGraphs(syntax: OutputSyntax, values: Flags): void {
  const [option, other] = ['graph', 'graph-per-input', 'merge-graphs'].filter(
    (each) => each in values,
  );
  if (other) throw new UsageError(`Give --${option} or --${other}, not both.`);
  if (option?.startsWith('graph') && !['nquads', 'trig', 'jsonld'].includes(syntax)) {
    throw new UsageError(`--${option} needs --to nquads or --to trig: ${syntax} has no graphs.`);
  }
}

function writtenBase(syntax: OutputSyntax, { 'write-base': base }: Flags): string | undefined {
  if (base === undefined || ['turtle', 'trig', 'rdfxml'].includes(syntax)) {
    return iriFlag('write-base', base);
  }
  throw new UsageError(`--write-base is for turtle, trig and rdfxml, not for ${syntax}.`);
}

/** A warning if the name of the output promises something else than `convert` writes there. */
export function misleadingOutput({ output = '', to, syntax }: Request): string | undefined {
  const extension = extname(output).toLowerCase();
  const isUnknown = to === undefined && syntax === 'turtle' && !OF_TURTLE.test(extension);
  if (!isUnknown && !OF_COMPRESSION.test(extension)) return undefined;
  const written = syntax === 'turtle' ? 'Turtle' : syntax;
  return `The output is plain ${written}, which is not what ${quote(extension)} stands for.`;
}

function prefixesOf({ prefix = [] }: Flags): Record<string, string> {
  const entries = prefix.map((value) => {
    const [, name = '', iri] = /^(\p{L}(?:[\p{L}\d_.-]*[\p{L}\d_-])?)?=(.*)$/su.exec(value) ?? [];
    if (iri !== undefined) return [name, iriFlag('prefix', iri)];
    throw new UsageError(
      `--prefix takes NAME=IRI, as in ex=http://example.org/, not ${quote(value)}.`,
    );
  });
  return Object.fromEntries(entries);
}

function iriFlag(option: string, value: string | undefined): string | undefined {
  if (value === undefined || isWritable(value)) return value;
  throw new UsageError(
    `--${option} takes an absolute IRI without spaces, not ${quote(withoutLogin(value))}.`,
  );
}

function graphFlag({ graph, 'strict-iris': isStrict }: Flags): string | undefined {
  if (!isStrict || graph === undefined || isRfc3987(graph)) return iriFlag('graph', graph);
  throw new UsageError(`The IRI ${quote(withoutLogin(graph))} (--graph) is invalid by RFC 3987.`);
}

function numberFlag(option: string, values: Record<string, unknown>): number | undefined {
  const value = values[option] as string | undefined;
  if (value === undefined) return undefined;
  if (value.trim() !== '' && Number(value) >= 0) return Number(value);
  throw new UsageError(`--${option} takes a number, 0 or more, not ${quote(value)}.`);
}

function encodingFlag({ encoding }: Flags): string | undefined {
  if (encoding === undefined || isKnownEncoding(encoding)) return encoding;
  throw new UsageError(`The encoding ${quote(encoding)} (--encoding) is not supported.`);
}

function checkInputs(command: CommandName, inputs: string[], values: Flags): void {
  const list = values['files-from'];
  const names = list === undefined ? inputs : [...inputs, list];
  if (command === 'diff' && names.length !== 2) throw new UsageError('diff takes two inputs.');
  if (
    command === 'format' &&
    (names.length === 0 || inputs.some((each) => each === '-' || isUrl(each)))
  ) {
    throw new UsageError('format takes files and folders, which it rewrites in place.');
  }
  if (names.length === 0) throw new UsageError(`${command} needs a file, a URL, or "-".`);
  if (command === 'feed' && names.length > 1) throw new UsageError('feed takes one input.');
  if (names.includes('')) throw new UsageError('The name of an input is empty.');
  if (names.indexOf('-') !== names.lastIndexOf('-')) {
    throw new UsageError('Standard input ("-") can be read only once.');
  }
  if (values['graph-per-input'] && inputs.includes('-') && values.base === undefined) {
    throw new UsageError('--graph-per-input needs --base for standard input, which has no URL.');
  }
}

function outputOf({ output }: Flags): string | undefined {
  if (output === '') throw new UsageError('The name of the output is empty.');
  if (output?.toLowerCase().endsWith('.gz')) {
    throw new UsageError('-o does not compress: pipe the output through gzip.');
  }
  return output === '-' || output === '/dev/stdout' ? undefined : output;
}

function reportOf({ report, json }: Flags): Request['report'] {
  if (report !== undefined && json) throw new UsageError('Give --json or --report, not both.');
  return report === undefined ? undefined : choiceOf('report', REPORTS, report);
}

function modeOf({ strict, lenient }: Flags): Mode | undefined {
  if (strict && lenient) throw new UsageError('Give --strict or --lenient, not both.');
  return strict ? 'strict' : lenient ? 'lenient' : undefined;
}

function readingOptions(values: Flags): InputOptions {
  const limits = LIMIT_NAMES.map((name) => [name, numberFlag(limitFlag(name), values)]);
  return {
    encoding: encodingFlag(values),
    password: values.password,
    mode: modeOf(values),
    limits: Object.fromEntries(limits),
    embedded: values.embedded,
    keepGoing: values['keep-going'],
    concatenated: values.concatenated,
    cim: values.cim,
    iriValidationStrategy: values['strict-iris'] ? 'strict' : undefined,
    allowDuplicateRdfIds: values['allow-duplicate-ids'],
  };
}

/** For --help and --version, the result is the text to print. */
export function parseArguments(args: string[]): Request | string {
  const { values, positionals } = split(args);
  const [name, ...inputs] = positionals;
  if (values.help || name === 'help') {
    const topic = name === 'help' ? inputs[0] : name;
    return help(COMMAND_NAMES.find((each) => each === topic));
  }
  if (values.version) return `${require('../../../package.json').version}\n`;
  const command = commandOf(name, values);
  checkInputs(command, inputs, values);
  const syntax = syntaxOf(command, values);
  checkGraphs(syntax, values);
  return {
    ...values,
    command,
    inputs,
    output: outputOf(values),
    syntax,
    from: values.from === undefined ? undefined : choiceOf('from', INPUT_SYNTAXES, values.from),
    report: reportOf(values),
    prefixes: prefixesOf(values),
    graph: graphFlag(values),
    base: iriFlag('base', values.base),
    writtenBase: writtenBase(syntax, values),
    reading: readingOptions(values),
    timeoutSeconds: numberFlag('timeout', values) ?? 30,
  };
}

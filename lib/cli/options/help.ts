// Lays out the text of --help from the tables in usage.ts.
import {
  COMMAND_NAMES,
  COMMANDS,
  type CommandName,
  LIMIT_OPTIONS,
  OPTIONS,
  type Option,
} from './usage';

const WIDTH = 80;

const INPUTS = `INPUT is a file, a folder, a zip or tar file, an http(s) URL, or - for standard
input. It may be gzipped.`;

const EXIT_CODES = `Exit codes:
  0  done, perhaps with warnings
  1  bad input, or a difference that diff or format --check has found
  2  wrong usage, or a file or URL that cannot be read or written
  3  done, but --keep-going skipped records or inputs`;

/** For the commands whose inputs and exit codes are not the usual ones. */
const OWN_TEXTS: Partial<Record<CommandName, { inputs: string; exitCodes?: string }>> = {
  feed: { inputs: 'INPUT is a file, an http(s) URL, or - for standard input. It may be gzipped.' },
  diff: {
    inputs: INPUTS.replace('INPUT', 'Each'),
    exitCodes:
      'Exit codes:\n  0  the same graph\n  1  another graph\n  2  wrong usage, or bad input',
  },
  format: {
    inputs: 'FILE is a file or a folder.',
    exitCodes: `Exit codes:
  0  done
  1  a file cannot be formatted, or --check has found one that would change
  2  wrong usage, or a file that cannot be read or written`,
  },
};

function wrap(text: string, indent: number): string {
  const lines = text.match(new RegExp(`\\S.{0,${WIDTH - indent - 1}}(?= |$)`, 'g'))!;
  return lines.join(`\n${' '.repeat(indent)}`);
}

function table(title: string, rows: [term: string, meaning: string][]): string {
  const indent = Math.max(...rows.map(([term]) => term.length)) + 4;
  const lines = rows.map(([term, meaning]) => `  ${term}`.padEnd(indent) + wrap(meaning, indent));
  return [title, ...lines].join('\n');
}

/** The options of one command, or else all options, each with the commands that take it. */
function optionTables(command?: CommandName): string[] {
  const rows = (options: Record<string, Option>): [string, string][] =>
    Object.entries(options)
      .filter(([, { commands }]) => !command || commands.includes(command))
      .map(([name, { short, value, help, commands }]) => [
        `${short ? `-${short}, ` : ''}--${name}${value ? ` ${value}` : ''}`,
        command || commands === COMMAND_NAMES ? help : `${commands.join(', ')}: ${help}`,
      ]);
  return [
    table('Options:', rows(OPTIONS)),
    table('Limits, with their defaults (N is a number, or Infinity):', rows(LIMIT_OPTIONS)),
  ];
}

function overview(): string[] {
  return [
    'Usage: rdfxml COMMAND INPUT... [OPTIONS]',
    table(
      'Commands:',
      COMMAND_NAMES.map((name) => [`${name} ${COMMANDS[name].inputs}`, COMMANDS[name].summary]),
    ),
    INPUTS,
    '"rdfxml COMMAND --help" shows the options of one command, with an example.',
    ...optionTables(),
    EXIT_CODES,
  ];
}

function commandHelp(command: CommandName): string[] {
  const { inputs, summary, example } = COMMANDS[command];
  return [
    `Usage: rdfxml ${command} ${inputs} [OPTIONS]`,
    wrap(summary, 0),
    OWN_TEXTS[command]?.inputs ?? INPUTS,
    `Example:\n  rdfxml ${command} ${example}`,
    ...optionTables(command),
    OWN_TEXTS[command]?.exitCodes ?? EXIT_CODES,
  ];
}

export function help(command: CommandName | undefined): string {
  return `${(command ? commandHelp(command) : overview()).join('\n\n')}\n`;
}

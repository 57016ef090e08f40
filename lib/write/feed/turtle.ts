import { asInput, type TextOrBytes } from '../../common/bytes';
import { knownOptions, type ReadOptions } from '../../read/options';
import { hash } from '../labels';
import { prettyTrees } from '../pretty';
import { TextQueue } from '../text-queue';
import { Descriptions } from '../trees';
import { TurtlePrinter } from '../turtle';
import { arrangeFeed } from './arrangement';

/** The options for reading, without those that could give quads that Turtle cannot hold. */
export type TurtleOptions = Omit<
  ReadOptions,
  'dataFactory' | 'defaultGraph' | 'validateUri' | 'iriValidationStrategy'
>;

/**
 * Converts an RSS 1.0, 0.90 or 1.1 feed to Turtle, in lenient mode unless told otherwise.
 *
 * @throws {RdfXmlError} if the input is beyond repair, or is no such feed.
 */
export function feedToTurtle(given: TextOrBytes, options: TurtleOptions = {}): string {
  const input = asInput(given);
  const settings: ReadOptions = {
    ...knownOptions(options),
    dataFactory: undefined,
    defaultGraph: undefined,
    validateUri: true,
    iriValidationStrategy: 'pragmatic',
  };
  const feed = arrangeFeed(input, settings, { labelPrefix: 'b' });
  if (feed.fault) throw feed.fault;
  const text = new TextQueue();
  const printer = new TurtlePrinter(text, {});
  for (const [name, namespace] of [['rss', feed.rss] as const, ...feed.prefixes]) {
    printer.prefixes.offer(name, namespace);
  }
  const descriptions = new Descriptions();
  for (const quad of feed.quads) descriptions.add(quad);
  // The Turtle of two feeds may be joined, and their blank nodes must then stay apart.
  const labelPrefix = `b${hash(input).toString(36)}_`;
  printer.print(prettyTrees(descriptions.all, printer.nesting, { ...feed, labelPrefix }));
  printer.end();
  return text.takeAll();
}

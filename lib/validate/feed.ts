import { asInput, type TextOrBytes } from '../common/bytes';
import { PROBLEMS } from '../common/problem-table';
import { byPosition, type Problem, RdfXmlError, Reporter } from '../common/problems';
import { ContentModel, checkVocabulary } from '../feed/content-model';
import { lazyFeed } from '../feed/feed';
import { structureOf } from '../feed/structure';
import { FeedReader } from '../read/feeds';
import { knownOptions, type ReadOptions } from '../read/options';

/** Ends the parse, and adds the faults against the rules of RSS to the `problems` that it gave. */
function checkContent(reader: FeedReader, problems: Problem[]): void {
  const graph = reader.end();
  const broken = problems.find(
    ({ code, severity }) => severity === 'error' && PROBLEMS[code].kind === 'fatal',
  );
  // A broken record is not in the graph, so an item that seems to be missing may be that record.
  const onWarning = (problem: Problem): void => {
    if (!broken || problem.code !== 'missing-item') problems.push(problem);
  };
  const reporter = new Reporter({ mode: 'lenient', onWarning }, true);
  checkVocabulary(graph, reporter);
  if (broken && graph.ofClass('channel').length + graph.ofClass('item').length === 0) return;
  const structure = structureOf(graph, reporter, broken);
  // Making an item reports the faults of its fields. The item itself is not needed.
  for (const _ of lazyFeed(structure, graph, reporter).items);
  new ContentModel(structure, graph, reporter).check(reader.root!, reader.rootPosition);
}

/** Every problem in a feed's XML, RDF/XML and RSS content model, sorted by place. */
export function validateFeed(
  input: TextOrBytes,
  options: Omit<ReadOptions, 'onWarning'> = {},
): Problem[] {
  const problems: Problem[] = [];
  const onWarning = (problem: Problem): number => problems.push(problem);
  try {
    const settings = { ...knownOptions(options), onWarning };
    checkContent(new FeedReader(asInput(input), settings, { validating: true }), problems);
  } catch (error) {
    if (!(error instanceof RdfXmlError)) throw error;
    problems.push(error.problem);
  }
  return problems.sort(byPosition);
}

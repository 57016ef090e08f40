import { asInput, type TextOrBytes } from '../common/bytes';
import type { Problem } from '../common/problems';
import { detect } from '../detect/detect';
import { refusal } from '../detect/diagnosis';
import { Engine } from '../read/engine';
import { knownOptions, type ParseOptions } from '../read/options';
import { routeOf } from '../read/router';
import { validateFeed } from './feed';
import { problemsOf } from './lints';

/** The options of `parse`, less those that only deliver results. */
export type ValidateOptions = Omit<ParseOptions, 'onWarning' | 'onPrefix' | 'dataFactory'>;

/**
 * Every problem of an RDF/XML document, a feed or an XML host such as SVG, in the order of their
 * places. Bad input never throws. HTML, PDF and images give one `not-rdfxml` error, because their
 * readers are in `rdfxml-kit/embedded`.
 */
export function validate(input: TextOrBytes, given: ValidateOptions = {}): Problem[] {
  // Another factory might throw on the very IRIs that are to be reported.
  const options = { ...knownOptions(given), dataFactory: undefined };
  const { format } = detect(input, options);
  const route = routeOf(format, options);
  if (route === 'feed') return validateFeed(input, options);
  const isXml =
    route === 'rdfxml' || route === 'xml-host' || (format === 'xhtml' && options.embedded);
  if (!isXml && !options.concatenated) return [refusal(format, 'rdfxml').problem];
  return problemsOf(({ setup, onWarning }) => {
    const wanted = route === 'xml-host' ? 'blocks' : undefined;
    const engine = new Engine({ ...options, onWarning }, { ...setup, wanted });
    engine.write(asInput(input));
    engine.end();
  });
}

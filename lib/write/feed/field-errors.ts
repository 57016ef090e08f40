// A feed that is an object has no lines, so an error of `writeFeed` names a field instead.
import { problemAt, RdfXmlError } from '../../common/problems';

/** Calls of `inField` nest, and the innermost has the most exact name. */
const NAMED = new WeakSet<RdfXmlError>();

/** Runs `work`. An error that it throws starts with `field`, such as "items[1].description". */
export function inField<Result>(field: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RdfXmlError) || NAMED.has(error)) throw error;
    const problem = problemAt(error, 'error', error.code, `${field}: ${error.problem.message}`);
    const named = new RdfXmlError(problem, problem.message);
    NAMED.add(named);
    throw named;
  }
}

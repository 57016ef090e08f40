// The functions `parse` and `parseStream`, which need no Node stream.
import type * as RDF from '@rdfjs/types';
import { asInput, piecesOf, type TextOrBytes } from '../common/bytes';
import { Engine } from './engine';
import { knownOptions, type ParseOptions } from './options';
import { type DocumentSource, optionsOfSource, release, untilFailure } from './sources';

function engineInto(quads: RDF.Quad[], given: ParseOptions): Engine {
  const options = knownOptions(given);
  const sink = { quad: (quad: RDF.Quad) => quads.push(quad), prefix: options.onPrefix };
  return new Engine(options, { output: { sink } });
}

/**
 * Reads a whole RDF/XML document.
 *
 * @throws {RdfXmlError} at the first problem that the mode does not tolerate.
 */
export function parse(input: TextOrBytes, options: ParseOptions = {}): RDF.Quad[] {
  const quads: RDF.Quad[] = [];
  const engine = engineInto(quads, options);
  engine.write(asInput(input));
  engine.end();
  return quads;
}

/**
 * Reads RDF/XML as it arrives, and no faster than the quads are taken. Every quad before an error
 * is delivered. Leaving the loop early releases the source. The `Response` of `fetch` gives the
 * base and the content type, unless the options do.
 */
export function parseStream(
  source: DocumentSource,
  options: ParseOptions = {},
): AsyncGenerator<RDF.Quad, void, undefined> {
  const quads = readQuads(source, { ...optionsOfSource(source), ...knownOptions(options) });
  // A generator that has not started runs no `finally` when it is closed, so start it here.
  void quads.next();
  return quads as AsyncGenerator<RDF.Quad, void, undefined>;
}

/** Yields `undefined` before it touches the source, and then the quads. */
async function* readQuads(
  source: DocumentSource,
  options: ParseOptions,
): AsyncGenerator<RDF.Quad | undefined, void, undefined> {
  let isWanted = false;
  try {
    yield undefined;
    isWanted = true;
  } finally {
    if (!isWanted) await release(source);
  }
  const quads: RDF.Quad[] = [];
  let engine: Engine | undefined;
  let failure: { error: unknown } | undefined;
  try {
    for await (const chunk of untilFailure(source, () => engine)) {
      // The engine is made in the loop, so that a bad option releases the source as well.
      engine ??= engineInto(quads, options);
      for (const piece of piecesOf(chunk)) {
        engine.write(piece);
        for (const quad of quads.splice(0)) yield quad;
      }
    }
    (engine ?? engineInto(quads, options)).end();
  } catch (error) {
    failure = { error };
  }
  yield* quads;
  if (failure) throw failure.error;
}

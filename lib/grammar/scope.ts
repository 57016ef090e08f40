import { contentTypeOf } from '../common/content-type';
import type { Limiter } from '../common/limits';
import { quote, type Reporter } from '../common/problems';
import { trimSpace } from '../common/strings';
import type { XmlContext } from '../xml/events';
import { Base } from './iri';
import { isBcp47, isLanguageTag } from './language';
import { type GrammarOptions, iriStrategyFrom } from './options';

/** What an element inherits from those around it. Elements that change nothing share a scope. */
export interface Scope {
  readonly base: Base | undefined;
  readonly language: string;
  readonly direction: '' | 'ltr' | 'rtl';
  /** Whether an `rdf:version` allows base directions and triple terms. */
  readonly isRdf12: boolean;
}

/** The attributes that change the scope, as they are written. */
export interface ScopeAttributes {
  base?: string | undefined;
  language?: string | undefined;
  direction?: string | undefined;
  version?: string | undefined;
}

const RDF_VERSIONS = ['1.1', '1.2', '1.2-basic'];

export function invalidIriMessage(written: string): string {
  return `The IRI ${quote(written)} holds a space or another character that IRIs cannot.`;
}

/** The tag to use for one that is written. That is '' if it has no repair. */
export function checkedLanguage(tag: string, reporter: Reporter, subject = 'The xml:lang'): string {
  if (tag === '' || isBcp47(tag)) return tag;
  if (isLanguageTag(tag)) {
    const message = `${subject} ${quote(tag)} is not well-formed by BCP 47, as "en-US" and "zh-Hant-TW" are.`;
    reporter.report('ill-formed-language', message);
    return tag;
  }
  const message = `${subject} ${quote(tag)} is not a language tag such as "en-US".`;
  reporter.report('invalid-language', message);
  const repaired = tag.trim().replaceAll('_', '-');
  return isBcp47(repaired) ? repaired : '';
}

/** Makes and checks the scopes of one document. */
export class Scopes {
  private readonly reporter: Reporter;

  constructor(
    private readonly options: GrammarOptions,
    private readonly xml: XmlContext,
    private readonly onVersion: ((version: string) => void) | undefined,
  ) {
    this.reporter = xml.reporter;
  }

  /** The scope around the root. */
  outermost(base: Base | undefined, language: string): Scope {
    const { version } = this.options;
    const isRdf12 = version ? this.isRdf12(version) : this.isServedAsRdf12();
    return { base, language: checkedLanguage(language, this.reporter), direction: '', isRdf12 };
  }

  inner(outer: Scope, { base, language, direction, version }: ScopeAttributes): Scope {
    const isRdf12 = version === undefined ? outer.isRdf12 : this.isRdf12(version);
    if (version !== undefined) this.onVersion?.(version);
    return {
      base: base === undefined ? outer.base : this.base(base, outer),
      language: language === undefined ? outer.language : checkedLanguage(language, this.reporter),
      direction:
        direction === undefined ? outer.direction : this.direction(direction, isRdf12, outer),
      isRdf12,
    };
  }

  /** Reports only white space around the base. Its other faults are reported in the IRIs made from it. */
  private base(written: string, outer: Scope): Base | undefined {
    const reference = iriStrategyFrom(this.options) === 'none' ? written : trimSpace(written);
    if (reference !== written) this.reporter.report('invalid-iri', invalidIriMessage(written));
    const base = Base.of(reference, outer.base, this.xml.limiter);
    this.xml.limiter.check('valueLength', base?.totalLength ?? 0);
    return base;
  }

  private isRdf12(version: string): boolean {
    if (!RDF_VERSIONS.includes(version) && !this.options.parseUnsupportedVersions) {
      const message = `The RDF version ${quote(version)} is unsupported. Use ${RDF_VERSIONS.join(', ')}, or the parseUnsupportedVersions option.`;
      this.reporter.report('unsupported-version', message);
    }
    return version !== '1.1';
  }

  private isServedAsRdf12(): boolean {
    const { contentType, parseUnsupportedVersions } = this.options;
    if (!contentType) return false;
    const { type, parameters } = contentTypeOf(contentType);
    const { version } = parameters;
    if (!version) return false;
    if (RDF_VERSIONS.includes(version)) return this.isRdf12(version);
    // With another content type, the parameter may well be the version of XML or of RSS.
    if (type !== 'application/rdf+xml') return false;
    if (parseUnsupportedVersions) return true;
    const message = `The content type names the RDF version ${quote(version)}, which is unsupported.`;
    this.reporter.report('unknown-served-version', message);
    return false;
  }

  private direction(value: string, isRdf12: boolean, outer: Scope): Scope['direction'] {
    if (!isRdf12) {
      this.reporter.report('needs-version', 'its:dir is ignored without rdf:version="1.2".');
    } else if (value === 'ltr' || value === 'rtl' || value === '') {
      return value;
    } else {
      const message = `The its:dir ${quote(value)} is neither "ltr" nor "rtl".`;
      this.reporter.report('invalid-direction', message);
    }
    return outer.direction;
  }
}

/** The base that the `baseIRI` option gives. */
export function baseFrom({ baseIRI }: GrammarOptions, limiter?: Limiter): Base | undefined {
  return baseIRI ? Base.of(String(baseIRI), undefined, limiter) : undefined;
}

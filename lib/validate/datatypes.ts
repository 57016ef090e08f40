// The lexical spaces of XML Schema 1.1 Part 2, section 3. RDF applies them to the text exactly as
// it stands, so white space around a number or a date is not removed first.
import { WELL_KNOWN } from '../common/namespaces';
import { quote } from '../common/problems';
import { trimSpace } from '../common/strings';
import { isNcName, NAME, NAME_CHAR } from '../xml/syntax';

interface Datatype {
  fits(text: string): boolean;
  /** What a value looks like, in words that complete "which must be …". */
  readonly form: string;
}

const DECIMAL = '[+-]?(?:\\d+(?:\\.\\d*)?|\\.\\d+)';
const YEAR = '-?(?<year>[1-9]\\d\\d\\d+|0\\d{3})';
const MONTH = '(?<month>0[1-9]|1[0-2])';
const DAY = '(?<day>0[1-9]|[12]\\d|3[01])';
const DATE = `${YEAR}-${MONTH}-${DAY}`;
const TIME = '(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?|24:00:00(?:\\.0+)?)';
const ZONE = '(?:Z|[+-](?:(?:0\\d|1[0-3]):[0-5]\\d|14:00))';
const YEARS_MONTHS = '(?:\\d+Y)?(?:\\d+M)?';
const DAYS_TIME = '(?:\\d+D)?(?:T(?=.)(?:\\d+H)?(?:\\d+M)?(?:(?:\\d+(?:\\.\\d*)?|\\.\\d+)S)?)?';
const BASE64 = /^[A-Za-z\d+/]*(?:[AEIMQUYcgkosw048]=|[AQgw]==)?$/;
const NOT_IN_TOKEN = /[\t\n\r]|^ | $| {2}/;
const NOT_IN_LANGUAGE = /^(?![a-z]{1,8}(?:-|$))|-(?![a-z\d]{1,8}(?:-|$))/i;

function byPattern(source: string, form: string): Datatype {
  const pattern = new RegExp(`^(?:${source})$`);
  return { form, fits: (text) => pattern.test(text) };
}

function calendar(source: string, example: string): Datatype {
  const pattern = new RegExp(`^${source}$`);
  const fits = (text: string): boolean => {
    const match = pattern.exec(text);
    const { year = '0', month = '1', day = '1' } = match?.groups ?? {};
    // The calendar repeats every 400 years, and Date cannot hold every year.
    const lastOfMonth = new Date(Date.UTC(2000 + (Number(year.slice(-4)) % 400), Number(month), 0));
    return match !== null && Number(day) <= lastOfMonth.getUTCDate();
  };
  return { fits, form: `like ${example}` };
}

function integer(least?: bigint, most?: bigint): Datatype {
  const fits = (text: string): boolean => {
    if (!/^[+-]?\d+$/.test(text)) return false;
    // BigInt is slow on very long numbers, and those are far beyond every bound.
    const value = Math.abs(Number(text)) > 1e20 ? Number(text) : BigInt(text);
    return value >= (least ?? -Infinity) && value <= (most ?? Infinity);
  };
  const from = least === undefined ? '' : ` from ${least}`;
  return { fits, form: `a whole number${from}${most === undefined ? '' : ` up to ${most}`}` };
}

const signed = (bits: bigint): Datatype => integer(-(2n ** (bits - 1n)), 2n ** (bits - 1n) - 1n);
const unsigned = (bits: bigint): Datatype => integer(0n, 2n ** bits - 1n);
const floating = byPattern(
  `${DECIMAL}(?:[Ee][+-]?\\d+)?|[+-]?INF|NaN`,
  'like 1.5, 2E-3, INF or NaN',
);

function isBase64(text: string): boolean {
  const digits = text.replaceAll(' ', '');
  return !NOT_IN_TOKEN.test(text) && digits.length % 4 === 0 && BASE64.test(digits);
}

/** The datatypes that are checked, by local name. The other datatypes of XSD take any text, or are not meant for RDF. */
export const DATATYPES: ReadonlyMap<string, Datatype> = new Map(
  Object.entries({
    boolean: byPattern('true|false|1|0', 'true, false, 1 or 0'),
    integer: integer(),
    decimal: byPattern(DECIMAL, 'like -1.5'),
    double: floating,
    float: floating,
    long: signed(64n),
    int: signed(32n),
    short: signed(16n),
    byte: signed(8n),
    unsignedLong: unsigned(64n),
    unsignedInt: unsigned(32n),
    unsignedShort: unsigned(16n),
    unsignedByte: unsigned(8n),
    positiveInteger: integer(1n),
    nonNegativeInteger: integer(0n),
    negativeInteger: integer(undefined, -1n),
    nonPositiveInteger: integer(undefined, 0n),
    date: calendar(`${DATE}${ZONE}?`, '2024-12-31, on a day that exists'),
    dateTime: calendar(`${DATE}T${TIME}${ZONE}?`, '2024-12-31T23:59:00, on a day that exists'),
    dateTimeStamp: calendar(`${DATE}T${TIME}${ZONE}`, '2024-12-31T23:59:00Z, with a time zone'),
    time: calendar(`${TIME}${ZONE}?`, '23:59:00'),
    gYear: calendar(`${YEAR}${ZONE}?`, '2024'),
    gYearMonth: calendar(`${YEAR}-${MONTH}${ZONE}?`, '2024-12'),
    gMonth: calendar(`--${MONTH}${ZONE}?`, '--12'),
    gMonthDay: calendar(`--${MONTH}-${DAY}${ZONE}?`, '--12-31'),
    gDay: calendar(`---${DAY}${ZONE}?`, '---31'),
    duration: byPattern(`-?P(?=.)${YEARS_MONTHS}${DAYS_TIME}`, 'like P1Y2M3DT4H5M6S'),
    yearMonthDuration: byPattern(`-?P(?=.)${YEARS_MONTHS}`, 'like P1Y2M'),
    dayTimeDuration: byPattern(`-?P(?=.)${DAYS_TIME}`, 'like P3DT4H5M6S'),
    hexBinary: {
      fits: (text) => text.length % 2 === 0 && !/[^\da-f]/i.test(text),
      form: 'pairs of hexadecimal digits',
    },
    base64Binary: { fits: isBase64, form: 'padded base64 on one line' },
    normalizedString: byPattern('[^\\t\\n\\r]*', 'text without tabs or line breaks'),
    token: { fits: (text) => !NOT_IN_TOKEN.test(text), form: 'words with single spaces between' },
    language: { fits: (text) => !NOT_IN_LANGUAGE.test(text), form: 'like en-US' },
    Name: byPattern(NAME, 'an XML name'),
    NCName: { fits: isNcName, form: 'an XML name without a colon' },
    NMTOKEN: byPattern(`${NAME_CHAR}+`, 'made of the characters of XML names'),
  } satisfies Record<string, Datatype>),
);

/** Each corrects one common mistake. The first result that fits the datatype is suggested. */
const RESPELLINGS: ((text: string) => string)[] = [
  (text) => text.toLowerCase(),
  // A comma before three digits may separate thousands, so it is not taken for a decimal mark.
  (text) => text.replace(/,(?!\d{3}$)/, '.'),
  (text) => text.replace(/^(\d{4})[/.]?(\d\d)[/.]?(\d\d)$/, '$1-$2-$3'),
  (text) =>
    text
      .replace(' ', 'T')
      .replace(/(T\d\d:\d\d)(?!:)/, '$1:00')
      .replace(/(T.*[+-]\d\d)(\d\d)$/, '$1:$2'),
];
const LONGEST_RESPELT = 80;

/** Datatypes that authors mistake for one another. */
const CONFUSED = [
  ['date', 'dateTime', 'gYearMonth', 'gYear', 'dateTimeStamp'],
  ['integer', 'decimal', 'double', 'int', 'long', 'nonNegativeInteger', 'positiveInteger'],
];

function likelyMeaning(text: string, name: string, datatype: Datatype): string {
  const trimmed = trimSpace(text);
  if (datatype.fits(trimmed)) return ' Remove the white space around it.';
  const respelt = trimmed.length > LONGEST_RESPELT ? [] : RESPELLINGS.map((undo) => undo(trimmed));
  const meant = respelt.find((each) => datatype.fits(each));
  if (meant !== undefined) return ` Did you mean ${quote(meant)}?`;
  const group = CONFUSED.find((names) => names.includes(name));
  const other = group?.find((each) => DATATYPES.get(each)!.fits(text));
  return other === undefined ? '' : ` Did you mean the datatype xsd:${other}?`;
}

/** The message for a text that is not a value of its XSD datatype. Undefined if nothing is wrong. */
export function illTypedMessage(text: string, datatypeIri: string): string | undefined {
  if (!datatypeIri.startsWith(WELL_KNOWN.xsd)) return undefined;
  const name = datatypeIri.slice(WELL_KNOWN.xsd.length);
  const datatype = DATATYPES.get(name);
  if (datatype === undefined || datatype.fits(text)) return undefined;
  const fault = `${quote(text)} is not a value of xsd:${name}, which must be ${datatype.form}.`;
  return fault + likelyMeaning(text, name, datatype);
}

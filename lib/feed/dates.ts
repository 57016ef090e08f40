// Reads the dates that feeds write. `Date` is given only the forms that ECMAScript defines: what
// else it accepts differs between engines, and it reads a time without a zone as the machine's
// local time.

/** A date as the feed wrote it and, if it could be read, the instant at which it starts. */
export interface FeedDate {
  text: string;
  date?: Date;
  precision?: 'year' | 'month' | 'day' | 'minute' | 'second';
}

interface ParsedDate {
  date: Date;
  precision: NonNullable<FeedDate['precision']>;
  /** Whether it has a time but no zone, and so was taken as UTC. */
  lacksZone: boolean;
}

/** The six forms of the W3C note "Date and Time Formats". */
export const W3CDTF =
  /^\d{4}(?:-\d\d(?:-\d\d(?:T(?!24)\d\d:\d\d(?::[0-5]\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d))?)?)?$/;

/**
 * The usual forms, which `Date` reads faster than the patterns below. Days that not every year has
 * do not match, since engines read "02-30" as a day in March.
 */
const ECMASCRIPT_DATE = new RegExp(
  '^\\d{4}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)' +
    '(?:T(?:[01]\\d|2[0-3])(?::[0-5]\\d){1,2}(?:Z|[+-][01]\\d:[0-5]\\d))?$',
);
const DAY_LENGTH = '2024-03-05'.length;
const MINUTE_LENGTH = '2024-03-05T10:20'.length;

const OFFSET = '(?:gmt|utc)?[+-]\\d\\d?(?::?\\d\\d)?';
/** A template may add a zone to a date that has a zone already, as in "Z+00:00". */
const ZONE =
  `(?: ?(?<zone>${OFFSET}|z|[a-z]{1,4})(?: ?(?<zoneAgain>${OFFSET}|[a-z]{1,4}))??)?` +
  '(?: \\([a-z]+\\))?';
const TIME =
  '(?<hour>\\d\\d?):(?<minute>\\d\\d?)(?::(?<second>\\d\\d?)(?:[.,](?<fraction>\\d+))?)?' +
  '(?: ?(?<half>[ap])m)?';
const WEEKDAY = '(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? ?)?';
const MONTH_NAME = '(?<monthName>[a-z]{3,9})\\.?';
const FORMS = [
  '(?<year>\\d{4})(?:-(?<month>\\d\\d))?',
  `(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)(?:(?: ?t ?| )${TIME})?${ZONE}`,
  '(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)' +
    `(?:t(?<hour>\\d\\d):?(?<minute>\\d\\d):?(?<second>\\d\\d)?${ZONE})?`,
  // RFC 822, and the same with the month first.
  `${WEEKDAY}(?<day>\\d\\d?)[ -]${MONTH_NAME},?[ -](?<year>\\d{4}|\\d\\d)(?:,? ${TIME}${ZONE})?`,
  `${WEEKDAY}${MONTH_NAME} (?<day>\\d\\d?),? (?<year>\\d{4})(?:,? ${TIME}${ZONE})?`,
].map((form) => new RegExp(`^${form}$`));
const LONGEST_DATE = 100;

const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );

/** The zone names of RFC 822, and others that are not ambiguous, with their offsets in hours. */
const ZONES = new Map([
  ...Object.entries({ z: 0, ut: 0, utc: 0, gmt: 0, jst: 9, kst: 9 }),
  ...Object.entries({ wet: 0, west: 1, cet: 1, cest: 2, eet: 2, eest: 3 }),
  ...Object.entries({ est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 }),
]);

/** The named groups of whichever of `FORMS` has matched. */
type DateGroups = Record<string, string | undefined>;

export function parseDate(text: string): ParsedDate | undefined {
  if (ECMASCRIPT_DATE.test(text)) {
    return {
      date: new Date(text),
      precision:
        text.length === DAY_LENGTH ? 'day' : text[MINUTE_LENGTH] === ':' ? 'second' : 'minute',
      lacksZone: false,
    };
  }
  if (text.length > LONGEST_DATE) return undefined;
  const plain = text.toLowerCase().replace(/\s+/g, ' ');
  for (const form of FORMS) {
    const groups: DateGroups | undefined = form.exec(plain)?.groups;
    if (groups === undefined) continue;
    const date = new Date(midnight(groups) + timeOfDay(groups) - offset(groups));
    if (Number.isNaN(date.getTime())) return undefined;
    return { date, precision: precisionOf(groups), lacksZone: !!groups.hour && !groups.zone };
  }
  return undefined;
}

// The next four functions give milliseconds, or NaN for a value out of range.

function midnight({ year = '', month = '1', monthName, day = '1' }: DateGroups): number {
  const index = monthName ? MONTHS.findIndex((name) => name.startsWith(monthName)) : +month - 1;
  // A year of two digits lies between 1950 and 2049 (RFC 2822, section 4.3).
  const century = year.length > 2 ? 0 : +year < 50 ? 2000 : 1900;
  const date = new Date(0);
  date.setUTCFullYear(century + +year, index, +day);
  return date.getUTCMonth() === index ? date.getTime() : NaN;
}

function timeOfDay({
  hour = '0',
  minute = '0',
  second = '0',
  fraction = '',
  half,
}: DateGroups): number {
  const hours = half ? (+hour % 12) + (half === 'p' ? 12 : 0) : +hour;
  const seconds = (hours * 60 + +minute) * 60 + +second;
  if ((half && +hour > 12) || +minute > 59 || +second > 60 || seconds > 86_400) return NaN;
  return seconds * 1000 + +fraction.padEnd(3, '0').slice(0, 3);
}

/** Two zones that disagree leave the instant unknown. */
function offset({ zone = 'z', zoneAgain = zone }: DateGroups): number {
  const milliseconds = offsetOfZone(zone);
  return zoneAgain === zone || offsetOfZone(zoneAgain) === milliseconds ? milliseconds : NaN;
}

function offsetOfZone(zone: string): number {
  const [, sign, hours = '', minutes = '0'] = /([+-])(\d\d??):?(\d\d)?$/.exec(zone) ?? [];
  if (sign === undefined) return (ZONES.get(zone) ?? NaN) * 3_600_000;
  if (+hours > 23 || +minutes > 59) return NaN;
  return (sign === '-' ? -1 : 1) * (+hours * 60 + +minutes) * 60_000;
}

function precisionOf({ month, day, minute, second }: DateGroups): ParsedDate['precision'] {
  if (minute) return second ? 'second' : 'minute';
  return day ? 'day' : month ? 'month' : 'year';
}

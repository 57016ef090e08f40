// The syntax of language tags. The numbers of subtags are bounded only because a regular expression
// needs stack for each repetition.

/** What Turtle can write after "@". */
const LANGUAGE_TAG = /^(?:[A-Za-z]{1,8}(?:-[A-Za-z0-9]{1,8}){0,100})?$/;

// The productions of BCP 47 (RFC 5646), section 2.1.
const LANGUAGE = '(?:[a-z]{2,3}(?:-[a-z]{3}){0,3}|[a-z]{4,8})';
const SCRIPT = '-[a-z]{4}';
const REGION = '-(?:[a-z]{2}|\\d{3})';
const VARIANT = '-(?:[a-z\\d]{5,8}|\\d[a-z\\d]{3})';
const EXTENSION = '-[a-wyz\\d](?:-[a-z\\d]{2,8}){1,100}';
const PRIVATE_USE = 'x(?:-[a-z\\d]{1,8}){1,100}';
const LANGTAG = `${LANGUAGE}(?:${SCRIPT})?(?:${REGION})?(?:${VARIANT}){0,100}(?:${EXTENSION}){0,35}(?:-${PRIVATE_USE})?`;
const IRREGULAR =
  'en-GB-oed|sgn-(?:BE-FR|BE-NL|CH-DE)|' +
  'i-(?:ami|bnn|default|enochian|hak|klingon|lux|mingo|navajo|pwn|tao|tay|tsu)';
const WELL_FORMED = new RegExp(`^(?:${LANGTAG}|${PRIVATE_USE}|${IRREGULAR})?$`, 'i');

/** Whether Turtle can write the tag. The empty tag, which means no language, passes too. */
export function isLanguageTag(tag: string): boolean {
  return LANGUAGE_TAG.test(tag);
}

/** Whether the subtags also have the lengths and the order that BCP 47 allows. */
export function isBcp47(tag: string): boolean {
  return WELL_FORMED.test(tag);
}

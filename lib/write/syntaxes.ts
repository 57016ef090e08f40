export const SYNTAXES = ['turtle', 'ntriples', 'nquads', 'trig'] as const;

export type Syntax = (typeof SYNTAXES)[number];

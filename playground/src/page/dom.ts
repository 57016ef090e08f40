// Making and finding elements. Text only ever becomes a text node, so no markup of an input can run.

type Child = Node | string | false | undefined;

export function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  properties: Partial<HTMLElementTagNameMap[Name]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Name] {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function find<Found extends HTMLElement = HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector);
  if (found === null) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** A link, if the IRI is one of http or https. Any other scheme might run a script or a program. */
export function linkTo(iri: string | undefined, text: string): HTMLAnchorElement | undefined {
  if (iri === undefined || !/^https?:\/\/\S+$/i.test(iri)) return undefined;
  return element('a', { href: iri, target: '_blank', rel: 'noopener noreferrer' }, text);
}

export const figure = (number: number): string => number.toLocaleString('en');

export function counted(number: number, noun: string): string {
  return `${figure(number)} ${noun}${number === 1 ? '' : 's'}`;
}

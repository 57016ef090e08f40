import broken from '../../examples/broken.rdf?raw';
import feed from '../../examples/feed.rdf?raw';
import library from '../../examples/library.ttl?raw';
import ontology from '../../examples/ontology.owl?raw';
import photo from '../../examples/photo.xmp?raw';
import recipe from '../../examples/recipe.rdf?raw';
import { element, find } from './dom';

export const FIRST_EXAMPLE = recipe;

const EXAMPLES = {
  'A recipe in RDF/XML': recipe,
  'A broken document': broken,
  'An OWL ontology': ontology,
  'An RSS 1.0 feed': feed,
  "A photo's XMP": photo,
  'Books in Turtle': library,
};

export function offerExamples(onChoice: (text: string) => void): void {
  const menu = find('#examples');
  for (const [name, text] of Object.entries(EXAMPLES)) {
    const onclick = (): void => {
      menu.hidePopover();
      onChoice(text);
    };
    menu.append(element('button', { onclick }, name));
  }
}

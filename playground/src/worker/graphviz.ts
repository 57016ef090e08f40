// The worker that lays out a drawing. It is apart from the reader, so that it is loaded only for one.
import { instance } from '@viz-js/viz';
import { expose } from 'comlink';

export interface Layout {
  svg: string;
  /** The name that DOT gave each node, by the id of its element. */
  names: Map<string, string>;
}

const loaded = instance();

const graphviz = {
  async layOut(dot: string): Promise<Layout> {
    const options = { graphAttributes: { nodesep: 0.2, ranksep: 0.3, pad: 0.2 } };
    const result = (await loaded).renderFormats(dot, ['svg', 'json0'], options);
    if (result.status === 'failure') throw new Error(result.errors.map((e) => e.message).join(' '));
    const { objects = [] } = JSON.parse(result.output.json0!) as { objects?: { name: string }[] };
    return {
      // Graphviz copies an "&x;" in a node's name into its title unescaped, which is not XML.
      svg: result.output.svg!.replace(/<title>[^<]*<\/title>|<!--[^]*?-->/g, ''),
      names: new Map(objects.map(({ name }, index) => [`node${index + 1}`, name])),
    };
  },
};

export type Graphviz = typeof graphviz;

expose(graphviz);

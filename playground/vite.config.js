import { defineConfig } from 'vite';

export default defineConfig({
  // Relative URLs let the files work from any folder.
  base: './',
  // The library is linked from the folder above, which has its own copies of these.
  resolve: { dedupe: ['htmlparser2', 'n3', 'rdf-data-factory'] },
  // Only a worker that is a module can load the readers of hosts when they are needed.
  worker: { format: 'es' },
  // Graphviz is one large file, which is loaded with the first drawing.
  build: { chunkSizeWarningLimit: 2000 },
});

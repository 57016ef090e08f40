import assert from 'node:assert/strict';
import { once } from 'node:events';
import net, { createServer } from 'node:net';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { COMMAND } from '../support/command.mjs';
import {
  assertDone,
  assertFailed,
  feed,
  LARGE,
  line,
  node,
  OPENING,
  rdfxml,
  SMALL,
  useServer,
  watch,
} from '../support/command-setting.mjs';
import { document, EX } from '../support/rdf.mjs';

const lines = (...args) => rdfxml(['convert', '--to', 'ntriples', ...args]);

/** In a process of its own, which does not end while it leaves a connection open. */
const linesInChild = (...args) =>
  watch(process.execPath, [COMMAND, 'convert', '--to', 'ntriples', ...args]).result;

describe('command: URLs', () => {
  const serve = useServer();

  it('asks for RDF/XML, and takes the address after redirects as the base', async () => {
    const accepted = [];
    const origin = await serve(({ url, headers }, response) => {
      accepted.push(headers.accept.split(',')[0]);
      if (url === '/old') response.writeHead(303, { location: '/new/doc?v=2' }).end();
      else
        response.end(
          document('<rdf:Description rdf:about=""><ex:p rdf:resource="o"/></rdf:Description>'),
        );
    });
    const expected = `<${origin}/new/doc?v=2> <${EX}p> <${origin}/new/o> .\n`;
    assertDone(await lines(`${origin}/old#part`), expected);
    assert.deepEqual(accepted, ['application/rdf+xml', 'application/rdf+xml']);
  });

  it('lets the charset of the Content-Type outrank the XML declaration', async () => {
    const text = `<?xml version="1.0" encoding="UTF-8"?>${document(node('s', 'café'))}`;
    const origin = await serve((_, response) => {
      response.setHeader('content-type', 'application/rdf+xml; charset="ISO-8859-1"');
      response.end(Buffer.from(text, 'latin1'));
    });
    assertDone(await lines(origin), line('s', 'café'));
  });

  for (const [type, path, body] of [
    ['application/x-gzip; charset=ISO-8859-1', 'a.rdf.gz', gzipSync(document(node('s', 'café')))],
    ['application/octet-stream; charset=latin1', 'a', document(node('s', 'café'))],
    ['text/xml; charset=binary', 'a', document(node('s', 'café'))],
    ['text/turtle; charset=latin1', 'a', line('s', 'café')],
    ['text/plain; charset=latin1', 'a.ttl?v=1', line('s', 'café')],
  ]) {
    it(`takes no charset from ${String(type)} for ${String(path)}`, async () => {
      const origin = await serve((_, response) =>
        response.setHeader('content-type', type).end(body),
      );
      assertDone(await lines(`${origin}/${String(path)}`), line('s', 'café'));
    });
  }

  it('asks for Turtle too, and reads N-Quads that is served as Turtle', async () => {
    const quad = line('s').replace(' .', ' <urn:g> .');
    const origin = await serve(({ headers }, response) =>
      response
        .setHeader('content-type', 'text/turtle')
        .end(headers.accept.includes('text/turtle') ? quad : ''),
    );
    assertDone(await rdfxml(['convert', `${origin}/a.nq`, '--to', 'nquads']), quad);
  });

  it('shows no password in any message or result', async () => {
    const origin = await serve(({ url }, response) =>
      response.writeHead(url === '/' ? 404 : 200).end('words'),
    );
    const url = origin.replace('//', '//me:secret@');
    for (const args of [
      ['convert', url],
      ['convert', `${url}/a`],
      ['validate', '--json', `${url}/a`],
      ['detect', `${url}/a`],
      ['convert', url.replace('secret', 'se/cret')],
      ['convert', url.replace('http', 'ftp')],
      [url],
    ]) {
      const { stdout, stderr } = await rdfxml(args);
      assert.match(stdout + stderr, /:\/\/127\.0\.0\.1/);
      assert.doesNotMatch(stdout + stderr, /cret/);
    }
  });

  it('lets the media type say that rdf:RDF is a feed', async () => {
    const origin = await serve((_, response) => {
      response.setHeader('content-type', 'application/rss+xml').end(SMALL);
    });
    assertDone(await rdfxml(['detect', origin]), `${origin}: rss-1.0 (rss-content-type)\n`);
  });

  it('reads gzip as a file, as a content encoding, and as both', async () => {
    const origin = await serve(({ url }, response) => {
      if (url !== '/file') response.setHeader('content-encoding', 'gzip');
      response.end(gzipSync(url === '/both' ? gzipSync(SMALL) : SMALL));
    });
    const urls = ['file', 'encoded', 'both'].map((path) => `${origin}/${path}`);
    assertDone(await lines(...urls), line('s').repeat(3));
  });

  it('reads the content encodings that it did not ask for', async () => {
    const bodies = { br: brotliCompressSync(SMALL), deflate: deflateSync(SMALL), 'UTF-8': SMALL };
    const origin = await serve(({ url }, response) => {
      response.setHeader('content-encoding', url.slice(1)).end(bodies[url.slice(1)]);
    });
    const urls = Object.keys(bodies).map((name) => `${origin}/${name}`);
    assertDone(await lines(...urls), line('s').repeat(3));
  });

  const packed = gzipSync(SMALL);
  for (const [name, coding, body] of [
    ['raw deflate', 'deflate', deflateRawSync(SMALL)],
    ['a gzipped file in raw deflate', 'deflate', deflateRawSync(packed)],
    ['two codings', 'deflate, X-GZIP', gzipSync(deflateSync(SMALL))],
    ['a coding that is claimed but not applied', 'gzip', SMALL],
    ['a byte after the gzip data', 'gzip', Buffer.concat([packed, Buffer.from('\n')])],
    [
      'text after the gzip data',
      'gzip',
      Buffer.concat([packed, Buffer.from('<!-- x -->'.repeat(9))]),
    ],
  ]) {
    it(`reads ${String(name)}`, async () => {
      const origin = await serve((_, response) =>
        response.setHeader('content-encoding', coding).end(body),
      );
      assertDone(await lines(origin), line('s'));
    });
  }

  it('sends a login to its own server only, and keeps it out of the base', async () => {
    const logins = [];
    const other = await serve(({ headers }, response) => {
      logins.push(headers.authorization);
      response.end(SMALL);
    });
    const origin = await serve(({ url, headers }, response) => {
      logins.push(headers.authorization);
      if (url === '/away') response.writeHead(302, { location: other }).end();
      else response.end(document('<rdf:Description rdf:about="" ex:p="v"/>'));
    });
    const url = origin.replace('//', '//a:b@');
    assertDone(await lines(url, `${url}/away`), `<${origin}/> <${EX}p> "v" .\n${line('s')}`);
    assert.deepEqual(logins, ['Basic YTpi', 'Basic YTpi', undefined]);
  });

  it('limits a compressed feed', async () => {
    const origin = await serve((_, response) => {
      response.setHeader('content-encoding', 'gzip').end(gzipSync(feed()));
    });
    assertFailed(await rdfxml(['feed', origin, '--max-inflated-bytes', '100']), 1, /limit/);
  });

  it('hangs up at an error in a body that has not ended', async () => {
    const origin = await serve((_, response) => response.write(LARGE.replace(/F>$/, 'X>')));
    assertFailed(
      await linesInChild(origin, '--timeout', '0'),
      1,
      /^http:\S+:10002:\d+: .*mismatched/,
    );
  });

  const STALLED = /timed out, as nothing came for 0\.2 s \(--timeout\)/;
  const head = 'HTTP/1.1 200 OK\r\ncontent-length: 9999\r\n\r\n';
  for (const [name, answer, message, ...flags] of [
    ['an error status', (response) => response.writeHead(404).end(SMALL), /answered 404 Not Found/],
    [
      'control characters in a status',
      ({ socket }) => socket.end('HTTP/1.1 500 a\u009Bb\tc\r\ncontent-length: 0\r\n\r\n'),
      /answered 500 a.*\\u009Bb\\u0009c/,
    ],
    [
      'endless redirects',
      (response) => response.writeHead(302, { location: '/' }).end(),
      /redirect/,
    ],
    [
      'a switch of protocols',
      ({ socket }) =>
        socket.write('HTTP/1.1 101 Switching\r\nconnection: upgrade\r\nupgrade: x\r\n\r\n'),
      /answered 101 Switching/,
    ],
    ['a stall before the body', () => {}, STALLED, '--timeout=0.2'],
    ['a stall within the body', (response) => response.write(OPENING), STALLED, '--timeout=0.2'],
    [
      'a stall in a body of no stated length',
      ({ socket }) => socket.write(`HTTP/1.0 200 OK\r\n\r\n${SMALL}`),
      STALLED,
      '--timeout=0.2',
    ],
    [
      'a redirect to another scheme',
      (response) => response.writeHead(302, { location: 'urn:x' }).end(),
      /redirects to a urn: URL/,
    ],
    [
      'a cut content encoding',
      (response) =>
        response.setHeader('content-encoding', 'gzip').end(gzipSync(SMALL).subarray(0, -4)),
      /the compressed data ends too soon/,
    ],
    ['a cut body', ({ socket }) => socket.end(head + SMALL), /the connection was cut off/],
  ]) {
    it(`reports ${String(name)}`, async () => {
      const origin = await serve((_, response) => answer(response));
      const result = await linesInChild(origin, ...flags);
      assertFailed(result, 2, message);
      assert.ok(result.stderr.startsWith(`rdfxml: Cannot fetch ${origin}: `));
    });
  }

  it('waits for an address that is slow to connect, if no other address answers', async () => {
    const origin = await serve((_, response) => response.end(SMALL));
    const connect = Reflect.get(net.Socket.prototype, 'connect');
    // Loopback has no delay, so the first round is made to end as Node ends it for a distant host.
    const tooSlow = new AggregateError([{ code: 'ETIMEDOUT' }, { code: 'ENETUNREACH' }]);
    net.Socket.prototype.connect = function (...args) {
      const patience = args.flat()[0].autoSelectFamilyAttemptTimeout ?? 250;
      if (patience >= 5000) return connect.apply(this, args);
      setImmediate(() => this.destroy(tooSlow));
      return Object.assign(this, { connecting: true });
    };
    const result = await lines(origin, '--timeout=5').finally(
      () => (net.Socket.prototype.connect = connect),
    );
    assertDone(result, line('s'));
  });

  it('reports a refused connection', async () => {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address();
    await once(server.close(), 'close');
    assertFailed(await lines(`http://127.0.0.1:${port}/`), 2, /the connection was refused/);
  });

  it('reports a URL that is none', async () => {
    assertFailed(await lines('http://'), 2, /it is not a valid URL/);
  });
});

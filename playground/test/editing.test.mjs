import assert from 'node:assert/strict';
import {
  button,
  chooseExample,
  editor,
  message,
  paste,
  problems,
  rdfXml,
  sees,
  status,
  triples,
} from './actions.mjs';
import { openPage, withheld } from './browser.mjs';

const underlined = (page) => page.locator('.cm-lintRange').allTextContents();
const picked = async (page) =>
  (await page.locator('.picked').allTextContents()).join('').replace(/\s+/g, ' ');

describe('problems', () => {
  it('are absent from every example but the broken one', async () => {
    const page = await openPage();
    assert.equal(await status(page), 'No problems. Read 10 triples as RDF/XML.');
    for (const [name, read] of [
      ['ontology', '15 triples as RDF/XML'],
      ['feed', '20 triples as an RSS feed'],
      ['XMP', '12 triples as embedded RDF'],
      ['Turtle', '11 triples as Turtle'],
    ]) {
      await chooseExample(page, name);
      assert.equal(await status(page), `No problems. Read ${read}.`);
    }
  });

  it('are all listed and underlined, and lead to their place', async () => {
    const page = await openPage();
    await chooseExample(page, 'broken');
    assert.deepEqual(await problems(page), [
      'warning 8:5',
      'warning 9:5',
      'error 13:21',
      'error 14:5',
    ]);
    assert.deepEqual(await underlined(page), ['<rdfs:lable>', '<ex:launched', '&', '<ex:berth']);
    assert.match(await page.locator('#partial:visible').textContent(), /stopped .* line 13/);

    await page.getByRole('button', { name: 'error 13:21' }).click();
    await page.keyboard.press('ArrowRight');
    await page.keyboard.type('amp;');
    await sees(() => problems(page), ['warning 8:5', 'warning 9:5', 'error 14:5']);
  });

  it('depend on the mode', async () => {
    const page = await openPage();
    await paste(
      page,
      rdfXml('<ex:A rdf:about="http://example.org/a" xml:lang="en-a"/><ex:B ex:p="B & C"/>'),
    );
    for (const [mode, verdict] of [
      ['Strict', /^2 errors\./],
      ['Standard', /^1 error and 1 warning\./],
      ['Lenient', /^2 warnings\. Read 3 triples/],
    ]) {
      await page.getByLabel('Mode').selectOption(mode);
      await sees(() => status(page), verdict);
    }
    await sees(
      () => triples(page),
      ['ex:a rdf:type ex:A', '_:blank1 rdf:type ex:B', '_:blank1 ex:p "B & C"'],
    );
  });

  it('include a relative IRI when the base is taken away', async () => {
    const page = await openPage();
    await paste(page, rdfXml('<ex:A rdf:about="a"/>'));
    await page.getByLabel('Base IRI').fill('urn:x:/b/c');
    await sees(() => triples(page), ['<urn:x:/b/a> rdf:type ex:A']);
    await page.getByLabel('Base IRI').fill('');
    await sees(() => problems(page), ['error 2:1']);
  });

  it('are found in Turtle, and in the content of a feed', async () => {
    const page = await openPage();
    await paste(page, '@prefix ex: <http://example.org/> .\nex:a ex:p no:b .');
    assert.deepEqual(await underlined(page), ['no:b']);
    await paste(page, rdfXml('<channel xmlns="http://purl.org/rss/1.0/" rdf:about="urn:c"/>'));
    assert.match(await page.locator('#problem-list').textContent(), /needs the element "title"/);
  });

  it('leave out the HTML around the RDF of a page, whose source is found in its comment', async () => {
    const page = await openPage();
    const block = rdfXml('<ex:A><ex:p>x</ex:p ></ex:A>');
    await paste(
      page,
      `<html xmlns="http://www.w3.org/1999/xhtml"><p>&middot; &<br><!-- ${block} -->`,
    );
    assert.match(await status(page), /^No problems/);
    await page.getByRole('row', { name: '"x"' }).getByRole('button').click();
    await sees(() => picked(page), '<ex:p>x</ex:p >');
  });

  it('include a part of the page that does not load, and then no results are shown', async () => {
    const page = await openPage();
    withheld.add('assets/extract');
    await chooseExample(page, 'XMP');
    assert.match(await status(page), /could not be read/);
    assert.deepEqual(await triples(page), []);
    await chooseExample(page, 'Turtle');
    await sees(async () => (await triples(page)).length, 11);
  });

  it('name a format that is not read', async () => {
    const page = await openPage();
    await paste(page, '<feed xmlns="http://www.w3.org/2005/Atom"/>');
    assert.match(await page.locator('.problem').textContent(), /^error.*looks like an Atom feed/);
  });

  it('keep an error in the list behind any number of warnings', async () => {
    const page = await openPage();
    const slips = Array.from({ length: 300 }, (_, n) => `<ex:A><rdf:slip${n}/></ex:A>`);
    await paste(page, rdfXml(`${slips.join('\n')}\n<ex:A ex:p="&"/>`));
    assert.equal((await problems(page)).at(-1), 'error 302:13');
    assert.match(await page.locator('#problem-list').textContent(), /100 more are not listed/);
  });

  it('are not reported for an empty editor', async () => {
    const page = await openPage();
    await editor(page).fill('');
    await sees(() => status(page), 'There is nothing to read yet.');
    assert.deepEqual(await problems(page), []);
    await sees(() => message(page), 'There are no triples to show.');
  });
});

describe('the editor', () => {
  it('brings back the text that an example replaced', async () => {
    const page = await openPage();
    await paste(page, rdfXml('<ex:Mine/>'));
    await chooseExample(page, 'Turtle');
    await chooseExample(page, 'feed');
    await button(page, 'Back to your text').click();
    await sees(() => triples(page), ['_:blank1 rdf:type ex:Mine']);
  });

  it('has the browser ask before an edited text is lost', async () => {
    const page = await openPage();
    const asks = () =>
      page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
    assert.equal(await asks(), false);
    await editor(page).press('Space');
    assert.equal(await asks(), true);
  });

  it('reads the text as the user says, where it cannot be detected', async () => {
    const page = await openPage();
    await paste(page, '[] <urn:p> 1 .');
    await page.getByText('choose what it is under “Read as”').waitFor();
    await page.getByLabel('Read as').selectOption('Turtle');
    await sees(() => triples(page), ['_:blank1 <urn:p> "1"^^xsd:integer']);
    await page.getByLabel('Read as').selectOption('Embedded');
    await paste(page, `<reply>${rdfXml('<ex:A/>')}</reply>`);
    await sees(() => triples(page), ['_:blank1 rdf:type ex:A']);
  });
});

describe('the table of triples', () => {
  it('is filtered by words, as terms are shown or as whole IRIs', async () => {
    const page = await openPage();
    const filter = page.getByLabel('Filter triples');
    await filter.fill('EX:NAME gelée');
    await sees(() => triples(page), ['ex:jelly ex:name "Gelée de coings"@fr']);
    await filter.fill('kitchen#grows');
    await sees(() => triples(page), ['ex:ada ex:grows ex:quince']);
    await filter.fill('(.*');
    await sees(() => message(page), 'No triple matches this filter.');
  });

  it('shows graphs, directions and triple terms', async () => {
    const page = await openPage();
    await paste(page, 'PREFIX : <urn:x:>\n:g { :a :b <<( :c :d "e"@ar--rtl )>> }');
    await sees(() => triples(page), [':a :b <<( :c :d "e"@ar--rtl )>> :g']);
  });

  it('leaves out a block that lenient mode skips', async () => {
    const page = await openPage();
    await page.getByLabel('Mode').selectOption('Lenient');
    const blocks = [
      '<ex:Lost/><ex:B rdf:about="a" rdf:nodeID="b"/>',
      '<ex:Kept rdf:about="urn:k"/>',
    ];
    await paste(
      page,
      `<svg xmlns="http://www.w3.org/2000/svg">${blocks.map(rdfXml).join('')}</svg>`,
    );
    await sees(() => triples(page), ['<urn:k> rdf:type ex:Kept']);
  });

  for (const [example, triple, source] of [
    ['recipe', 'Gelée', '<ex:name xml:lang="fr">Gelée de coings</ex:name>'],
    [
      'recipe',
      '2 kg',
      '<ex:Ingredient ex:amount="2 kg"> <ex:food rdf:resource="#quince"/> </ex:Ingredient>',
    ],
    ['feed', '_2', '<rdf:li rdf:resource="https://example.org/notices/dredging"/>'],
    ['XMP', 'autumn', '<rdf:li>autumn</rdf:li>'],
    ['Turtle', '1818', 'dcterms:issued "1818"^^xsd:gYear ;'],
    [
      'Turtle',
      'publisher',
      'dcterms:publisher [ foaf:name "Henry Colburn" ; foaf:based_near ex:london ] .',
    ],
    ['Turtle', 'Mary', 'ex:shelley foaf:name "Mary Shelley" .'],
  ]) {
    it(`shows the source of the triple with ${triple} in the ${example} example`, async () => {
      const page = await openPage();
      await chooseExample(page, example);
      await page.getByRole('row', { name: triple }).getByRole('button').press('Enter');
      await sees(() => picked(page), source);
    });
  }

  for (const { name, text, row, source } of [
    {
      name: 'an annotated triple',
      text: ':a :b :c {| :s :t ; :u :v |} .',
      row: ':a :b :c',
      source: ':b :c {| :s :t ; :u :v |} .',
    },
    {
      name: 'an annotation',
      text: ':a :b :c {| :s :t ; :u :v |} .',
      row: ':u :v',
      source: ':u :v |}',
    },
    {
      name: 'a list',
      text: ':a :b ( 1 [ :x :y ] ) ; :c :d .',
      row: 'rest',
      source: ':b ( 1 [ :x :y ] ) ;',
    },
    {
      name: 'TriG',
      text: ':g { :a :b :c . :d :e :f } :h :i :j .',
      row: ':d :e :f',
      source: ':d :e :f }',
    },
    {
      name: 'a long string',
      text: ':a :b """x;\n y""" ; :c :d .',
      row: ':c :d',
      source: ':c :d .',
    },
  ]) {
    it(`shows the source of ${name}`, async () => {
      const page = await openPage();
      await paste(page, `PREFIX : <urn:x:>\n${text}`);
      await page.getByRole('row', { name: row }).first().getByRole('button').click();
      await sees(() => picked(page), source);
    });
  }

  it('shows the source after a fault that was repaired', async () => {
    const page = await openPage();
    await chooseExample(page, 'broken');
    await page.getByLabel('Mode').selectOption('Lenient');
    await page.getByRole('row', { name: 'quay' }).click();
    await sees(
      () => picked(page),
      '<ex:berth rdf:resource="http://example.org/harbour#north quay"/>',
    );
  });

  it('marks the triples of the element at the cursor', async () => {
    const page = await openPage();
    await page.locator('.cm-line', { hasText: '<ex:needs>' }).click();
    await sees(
      () => triples(page, '.marked'),
      [
        'ex:jelly ex:needs _:blank1',
        '_:blank1 rdf:type ex:Ingredient',
        '_:blank1 ex:amount "2 kg"',
        '_:blank1 ex:food ex:quince',
      ],
    );
    await page.keyboard.press('ArrowUp');
    await sees(() => triples(page, '.marked'), ['ex:jelly ex:name "Gelée de coings"@fr']);
  });

  it('marks a whole statement of Turtle from its subject', async () => {
    const page = await openPage();
    await paste(page, 'PREFIX : <urn:x:>\n:a :b :c .\n:d :e :f ;\n  :g :h .');
    await sees(() => triples(page, '.marked'), [':d :g :h']);
    await page.keyboard.press('ArrowUp');
    await page.keyboard.press('Home');
    await sees(() => triples(page, '.marked'), [':d :e :f', ':d :g :h']);
  });

  it('has pages, and turns to that of the cursor', async () => {
    const page = await openPage();
    await paste(
      page,
      Array.from({ length: 250 }, (_, n) => `<urn:s:${n}> <urn:p> "x" .`).join('\n'),
    );
    const pager = page.locator('#triples .pager');
    await sees(() => pager.textContent(), /^201–250 of 250/);
    await page.keyboard.press('Enter');
    await sees(() => page.locator('#at-cursor').textContent(), /^Pick a triple/);
    assert.match(await pager.textContent(), /^201–250/);
    await pager.getByLabel('Previous page').click();
    await sees(async () => (await triples(page))[0], '<urn:s:100> <urn:p> "x"');
  });
});

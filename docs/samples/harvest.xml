<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">
  <GetRecord>
    <record>
      <metadata>
        <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
                 xmlns:dc="http://purl.org/dc/elements/1.1/">
          <rdf:Description rdf:about="http://example.org/charts/7" dc:title="Chart of the bay"/>
        </rdf:RDF>
      </metadata>
    </record>
  </GetRecord>
</OAI-PMH>

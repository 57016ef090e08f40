// The terms of the well-known vocabularies. A list has all that the owners of the namespace define,
// in notes and drafts too, and what they have deprecated: a missing term would be a false warning.
import { WELL_KNOWN } from '../common/namespaces';
import { RDF_VOCABULARY } from '../grammar/roles';
import { DATATYPES } from './datatypes';

/** Each of these SHACL parameters has a constraint component that is named after it. */
const SHACL_PARAMETERS = `and class closed datatype disjoint equals expression hasValue in
  languageIn lessThan lessThanOrEquals maxCount maxExclusive maxInclusive maxLength maxListLength
  memberShape minCount minExclusive minInclusive minLength minListLength node nodeByExpression
  nodeKind not or pattern property qualifiedMaxCount qualifiedMinCount reifierShape rootClass
  singleLine someValue subsetOf uniqueLang uniqueMembers uniqueValuesFor xone`;

/** For "minCount", adds "MinCountConstraintComponent" and "MinCountConstraintComponent-minCount". */
function withComponent(parameter: string): string {
  const component = `${parameter[0]!.toUpperCase()}${parameter.slice(1)}ConstraintComponent`;
  return `${parameter} ${component} ${component}-${parameter}`;
}

/** The names by prefix. If several vocabularies have a name, the first of them is suggested. */
export const TERMS = {
  // With the names of RDF/XML's syntax, which are suggested for the likes of rdfs:about.
  rdf: `${RDF_VOCABULARY.join(' ')} type Description li about resource datatype parseType nodeID ID`,
  // RDF 1.2 Schema: ns/rdfs.ttl in w3c/rdf-schema.
  rdfs: `Resource Class Literal Datatype Container ContainerMembershipProperty Proposition label
    comment domain range subClassOf subPropertyOf member seeAlso isDefinedBy`,
  // The OWL 2 namespace document, and the datatypes owl:rational and owl:real.
  owl: `AllDifferent AllDisjointClasses AllDisjointProperties Annotation AnnotationProperty
    AsymmetricProperty Axiom Class DataRange DatatypeProperty DeprecatedClass DeprecatedProperty
    FunctionalProperty InverseFunctionalProperty IrreflexiveProperty NamedIndividual
    NegativePropertyAssertion Nothing ObjectProperty Ontology OntologyProperty ReflexiveProperty
    Restriction SymmetricProperty Thing TransitiveProperty allValuesFrom annotatedProperty
    annotatedSource annotatedTarget assertionProperty backwardCompatibleWith bottomDataProperty
    bottomObjectProperty cardinality complementOf datatypeComplementOf deprecated differentFrom
    disjointUnionOf disjointWith distinctMembers equivalentClass equivalentProperty hasKey hasSelf
    hasValue imports incompatibleWith intersectionOf inverseOf maxCardinality
    maxQualifiedCardinality members minCardinality minQualifiedCardinality onClass onDataRange
    onDatatype oneOf onProperties onProperty priorVersion propertyChainAxiom propertyDisjointWith
    qualifiedCardinality rational real sameAs someValuesFrom sourceIndividual targetIndividual
    targetValue topDataProperty topObjectProperty unionOf versionInfo versionIRI withRestrictions`,
  // The SKOS namespace document of 2009.
  skos: `Collection Concept ConceptScheme OrderedCollection altLabel broadMatch broader
    broaderTransitive changeNote closeMatch definition editorialNote exactMatch example
    hasTopConcept hiddenLabel historyNote inScheme mappingRelation member memberList narrowMatch
    narrower narrowerTransitive notation note prefLabel related relatedMatch scopeNote
    semanticRelation topConceptOf`,
  // XSD 1.1's types and facets, which OWL 2 uses as properties, and the types that XPath adds.
  xsd: `${[...DATATYPES.keys()].join(' ')} string anyURI QName NOTATION ID IDREF IDREFS ENTITY
    ENTITIES NMTOKENS anyType anySimpleType anyAtomicType length minLength maxLength pattern
    enumeration whiteSpace minInclusive minExclusive maxInclusive maxExclusive totalDigits
    fractionDigits assertion assertions explicitTimezone error numeric precisionDecimal untyped
    untypedAtomic`,
  // DCMI Metadata Terms: dcterms.rdf and dcelements.rdf in dcmi/vocabtool.
  dcterms: `Agent AgentClass BibliographicResource Box DCMIType DDC FileFormat Frequency IMT
    ISO3166 ISO639-2 ISO639-3 Jurisdiction LCC LCSH LicenseDocument LinguisticSystem Location
    LocationPeriodOrJurisdiction MESH MediaType MediaTypeOrExtent MethodOfAccrual
    MethodOfInstruction NLM Period PeriodOfTime PhysicalMedium PhysicalResource Point Policy
    ProvenanceStatement RFC1766 RFC3066 RFC4646 RFC5646 RightsStatement SizeOrDuration Standard
    TGN UDC URI W3CDTF abstract accessRights accrualMethod accrualPeriodicity accrualPolicy
    alternative audience available bibliographicCitation conformsTo contributor coverage created
    creator date dateAccepted dateCopyrighted dateSubmitted description educationLevel extent
    format hasFormat hasPart hasVersion identifier instructionalMethod isFormatOf isPartOf
    isReferencedBy isReplacedBy isRequiredBy isVersionOf issued language license mediator medium
    modified provenance publisher references relation replaces requires rights rightsHolder source
    spatial subject tableOfContents temporal title type valid`,
  dc: `contributor coverage creator date description format identifier language publisher relation
    rights source subject title type`,
  // The FOAF namespace document, with its archaic terms.
  foaf: `Agent Document Group Image LabelProperty OnlineAccount OnlineChatAccount
    OnlineEcommerceAccount OnlineGamingAccount Organization Person PersonalProfileDocument Project
    account accountName accountServiceHomepage age aimChatID based_near birthday currentProject
    depiction depicts dnaChecksum familyName family_name firstName focus fundedBy geekcode gender
    givenName givenname holdsAccount homepage icqChatID img interest isPrimaryTopicOf jabberID
    knows lastName logo made maker mbox mbox_sha1sum member membershipClass msnChatID myersBriggs
    name nick openid page pastProject phone plan primaryTopic publications schoolHomepage sha1
    skypeID status surname theme thumbnail tipjar title topic topic_interest weblog
    workInfoHomepage workplaceHomepage yahooChatID`,
  // dcat3.ttl in w3c/dxwg, the deprecated terms of dcat2014.ttl, and a draft's hasLastVersion.
  dcat: `Catalog CatalogRecord DataService Dataset DatasetSeries Distribution Download Feed
    Relationship Resource Role WebService accessService accessURL bbox byteSize bytes catalog
    centroid compressFormat contactPoint dataDictionary dataQuality dataset distribution
    downloadURL endDate endpointDescription endpointURL first granularity hadRole
    hasCurrentVersion hasLastVersion hasVersion inCatalog inSeries isDistributionOf isVersionOf
    keyword landingPage last mediaType next nextVersion packageFormat prev previousVersion
    qualifiedRelation record resource seriesMember servesDataset service size
    spatialResolutionInMeters startDate temporalResolution theme themeTaxonomy version`,
  // prov*.ttl in w3c/ns (PROV-O, its inverse names, AQ, DC, Dictionary, Links); PROV-DM's attributes.
  prov: `Accept Activity ActivityInfluence Agent AgentInfluence Association Attribution Bundle
    Collection Communication Contribute Contributor Copyright Create Creator Delegation Derivation
    Dictionary DirectQueryService EmptyCollection EmptyDictionary End Entity EntityInfluence
    Generation Influence Insertion InstantaneousEvent InternationalizedString Invalidation
    KeyEntityPair Location Modify Organization Person Plan PrimarySource Publish Publisher
    QUALIFIED_NAME Quotation Removal Replace Revision RightsAssignment RightsHolder Role
    ServiceDescription SoftwareAgent Start Submit Usage actedOnBehalfOf activity
    activityOfInfluence agent agentOfInfluence alternateOf anchorOf aq asInBundle atLocation
    atTime category component constraints contextOf contributed definition derivedByInsertionFrom
    derivedByRemovalFrom describesService dictionary dm editorialNote editorsDefinition ended
    endedAtTime entity entityOfInfluence generalizationOf generated generatedAsDerivation
    generatedAtTime hadActivity hadDelegate hadDerivation hadDictionaryMember hadGeneration
    hadInfluence hadMember hadMention hadPlan hadPrimarySource hadRevision hadRole hadUsage
    has_anchor has_provenance has_query_service influenced influencer informed
    insertedKeyEntityPair invalidated invalidatedAtTime inverse label location locationOf
    mentionOf n order pairEntity pairKey pingback provenanceOf provenanceQueryServiceOf
    provenanceUriTemplate qualifiedAssociation qualifiedAssociationOf qualifiedAttribution
    qualifiedAttributionOf qualifiedCommunication qualifiedCommunicationOf qualifiedDelegation
    qualifiedDelegationOf qualifiedDerivation qualifiedDerivationOf qualifiedEnd qualifiedEndOf
    qualifiedForm qualifiedGeneration qualifiedGenerationOf qualifiedInfluence
    qualifiedInfluenceOf qualifiedInsertion qualifiedInvalidation qualifiedInvalidationOf
    qualifiedPrimarySource qualifiedQuotation qualifiedQuotationOf qualifiedRemoval
    qualifiedRevision qualifiedSourceOf qualifiedStart qualifiedStartOf qualifiedUsage
    qualifiedUsingActivity quotedAs removedKey revisedEntity role serviceDescribedBy
    sharesDefinitionWith specializationOf started startedAtTime todo type unqualifiedForm used
    value wasActivityOfInfluence wasAssociateFor wasAssociatedWith wasAttributedTo wasDerivedFrom
    wasEndedBy wasGeneratedBy wasInfluencedBy wasInformedBy wasInvalidatedBy wasMemberOf wasPlanOf
    wasPrimarySourceOf wasQuotedFrom wasRevisionOf wasRoleIn wasStartedBy wasUsedBy
    wasUsedInDerivation`,
  // SHACL 1.0, Advanced Features, JS and the 1.2 drafts, in w3c/ns, w3c/shacl and w3c/data-shapes.
  sh: `${SHACL_PARAMETERS.replace(/\w+/g, withComponent)} 1.2 AbstractResult BlankNode
    BlankNodeOrIRI BlankNodeOrLiteral ByTypes ClosedConstraintComponent-ignoredProperties
    ConstraintComponent DataGraph Debug Function Graph IRI IRIOrLiteral Info JSConstraint
    JSConstraint-js JSConstraintComponent JSExecutable JSFunction JSLibrary JSRule JSTarget
    JSTargetType JSValidator ListParameterExpression ListParameterExpressionFunction Literal
    NamedParameterExpression NamedParameterExpressionFunction NodeExpression
    NodeExpressionFunction NodeKind NodeShape Parameter Parameterizable
    PatternConstraintComponent-flags PrefixDeclaration ProcessorConfiguration PropertyGroup
    PropertyShape QualifiedMaxCountConstraintComponent-qualifiedValueShape
    QualifiedMaxCountConstraintComponent-qualifiedValueShapesDisjoint
    QualifiedMinCountConstraintComponent-qualifiedValueShape
    QualifiedMinCountConstraintComponent-qualifiedValueShapesDisjoint
    ReifierShapeConstraintComponent-reificationRequired ResultAnnotation Rule RuleSet Rules
    RulesEntailment RulesGraph SPARQLAskExecutable SPARQLAskValidator SPARQLConstraint
    SPARQLConstraintComponent SPARQLConstraintComponent-sparql SPARQLConstructExecutable
    SPARQLDescribeExecutable SPARQLExecutable SPARQLExprExpression SPARQLExprExpression-prefixes
    SPARQLExprExpression-sparqlExpr SPARQLFunction SPARQLRule SPARQLRuleTemplate
    SPARQLSelectExecutable SPARQLSelectValidator SPARQLTarget SPARQLTargetType
    SPARQLUpdateExecutable SelectExpression SelectExpression-prefixes SelectExpression-select
    Severity Shape ShapeAssignment ShapeClass ShapesGraph Target TargetType Trace TripleRule
    TripleTerm ValidationReport ValidationResult Validator Violation Warning agentInstruction
    alternativePath annotationProperty annotationValue annotationVarName ask assignment
    bodyExpression codeIdentifier condition conformanceDisallows conforms conformsTo
    conformsToShapesGraph construct count dataGraph deactivated declare defaultValue desc describe
    description detail distinct else entailment exists expectedPredicate filterShape flags
    focusNode formalized group groupConcat hasRule if ignoredProperties includesRuleSet incomplete
    incompleteURIStart intent intersection inversePath js jsFunctionName jsLibrary jsLibraryURL
    keyParameter labelTemplate layer limit max message min minus name namespace
    nodeAssignmentCount nodeValidator nodes object offset oneOrMorePath optional order orderBy
    parameter path predicate prefix prefixes propertyValidator qualifiedValueShape
    qualifiedValueShapesDisjoint reificationRequired result resultAnnotation resultMessage
    resultPath resultSeverity returnType rule ruleProcessor runOnce select separator severity
    shape shapesGraph shapesGraphWellFormed sourceConstraint sourceConstraintComponent sourceRule
    sourceShape sparql sparqlExpr subject suggestedShapesGraph sum target targetClass targetNode
    targetObjectsOf targetSubjectsOf targetWhere tempTriple then this union unit update
    usedConfiguration usedDataGraph usedShapesGraph validationReport validator value values
    zeroOrMorePath zeroOrOnePath`,
  // Only the namespace is checked, not the terms.
  geo: '',
};

export type Prefix = keyof typeof TERMS;

export const NAMESPACES: Record<Prefix, string> = {
  ...WELL_KNOWN,
  dcat: 'http://www.w3.org/ns/dcat#',
  prov: 'http://www.w3.org/ns/prov#',
  sh: 'http://www.w3.org/ns/shacl#',
};

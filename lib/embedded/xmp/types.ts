// The shapes that the common schemas prescribe: XMP Specification Parts 1 and 2, and the IPTC Photo
// Metadata Standard. Numbers, dates and truth values are texts, as the file writes them.

/** Any value in the view. */
export type XmpValue = string | XmpValue[] | XmpStructure;

/** A structure or a qualified value, by `prefix:name`. */
export type XmpStructure = { [key: string]: XmpValue | undefined };

/** One text in several languages, by language tag. */
export type XmpLanguages = { 'x-default'?: string; [tag: string]: string | undefined };

type Properties<Prefix extends string, Names extends string, Value = string> = {
  [Name in Names as `${Prefix}:${Name}`]?: Value;
};

type Struct<Prefix extends string, Names extends string> = Properties<Prefix, Names> & XmpStructure;

type ResourceRef = Struct<
  'stRef',
  'documentID' | 'instanceID' | 'originalDocumentID' | 'filePath' | 'renditionClass' | 'versionID'
>;
type ResourceEvent = Struct<
  'stEvt',
  'action' | 'changed' | 'instanceID' | 'parameters' | 'softwareAgent' | 'when'
>;
type ContactInfo = Struct<
  'Iptc4xmpCore',
  | 'CiAdrCity'
  | 'CiAdrCtry'
  | 'CiAdrExtadr'
  | 'CiAdrPcode'
  | 'CiAdrRegion'
  | 'CiEmailWork'
  | 'CiTelWork'
  | 'CiUrlWork'
>;
type Location = Struct<
  'Iptc4xmpExt',
  'City' | 'CountryCode' | 'CountryName' | 'ProvinceState' | 'Sublocation' | 'WorldRegion'
>;
type Flash = Struct<'exif', 'Fired' | 'Function' | 'Mode' | 'RedEyeMode' | 'Return'>;

type DublinCore = Properties<'dc', 'title' | 'description' | 'rights', XmpLanguages> &
  Properties<
    'dc',
    'contributor' | 'creator' | 'date' | 'language' | 'publisher' | 'relation' | 'subject' | 'type',
    string[]
  > &
  Properties<'dc', 'coverage' | 'format' | 'identifier' | 'source'>;

type Basic = Properties<
  'xmp',
  | 'BaseURL'
  | 'CreateDate'
  | 'CreatorTool'
  | 'Label'
  | 'MetadataDate'
  | 'ModifyDate'
  | 'Nickname'
  | 'Rating'
> &
  Properties<'xmp', 'Identifier', (string | XmpStructure)[]> &
  Properties<'xmp', 'Thumbnails', Struct<'xmpGImg', 'format' | 'height' | 'image' | 'width'>[]>;

type Rights = Properties<'xmpRights', 'Certificate' | 'Marked' | 'WebStatement'> &
  Properties<'xmpRights', 'Owner', string[]> &
  Properties<'xmpRights', 'UsageTerms', XmpLanguages>;

type MediaManagement = Properties<
  'xmpMM',
  | 'DocumentID'
  | 'InstanceID'
  | 'OriginalDocumentID'
  | 'PreservedFileName'
  | 'RenditionClass'
  | 'RenditionParams'
  | 'VersionID'
> &
  Properties<'xmpMM', 'DerivedFrom' | 'ManagedFrom', ResourceRef> &
  Properties<'xmpMM', 'Ingredients', ResourceRef[]> &
  Properties<'xmpMM', 'History', ResourceEvent[]>;

type Photoshop = Properties<
  'photoshop',
  | 'AuthorsPosition'
  | 'CaptionWriter'
  | 'Category'
  | 'City'
  | 'ColorMode'
  | 'Country'
  | 'Credit'
  | 'DateCreated'
  | 'Headline'
  | 'History'
  | 'ICCProfile'
  | 'Instructions'
  | 'Source'
  | 'State'
  | 'TransmissionReference'
  | 'Urgency'
> &
  Properties<'photoshop', 'DocumentAncestors' | 'SupplementalCategories', string[]>;

type Iptc = Properties<'Iptc4xmpCore', 'CountryCode' | 'IntellectualGenre' | 'Location'> &
  Properties<'Iptc4xmpCore', 'Scene' | 'SubjectCode', string[]> &
  Properties<'Iptc4xmpCore', 'AltTextAccessibility' | 'ExtDescrAccessibility', XmpLanguages> &
  Properties<'Iptc4xmpCore', 'CreatorContactInfo', ContactInfo> &
  Properties<'Iptc4xmpExt', 'DigitalSourceType'> &
  Properties<'Iptc4xmpExt', 'Event', XmpLanguages> &
  Properties<'Iptc4xmpExt', 'OrganisationInImageName' | 'PersonInImage', string[]> &
  Properties<'Iptc4xmpExt', 'LocationCreated' | 'LocationShown', Location[]>;

type Exif = Properties<
  'exif',
  | 'ApertureValue'
  | 'ColorSpace'
  | 'DateTimeDigitized'
  | 'DateTimeOriginal'
  | 'ExifVersion'
  | 'ExposureBiasValue'
  | 'ExposureMode'
  | 'ExposureProgram'
  | 'ExposureTime'
  | 'FNumber'
  | 'FocalLength'
  | 'FocalLengthIn35mmFilm'
  | 'GPSAltitude'
  | 'GPSAltitudeRef'
  | 'GPSLatitude'
  | 'GPSLongitude'
  | 'GPSTimeStamp'
  | 'MeteringMode'
  | 'PixelXDimension'
  | 'PixelYDimension'
  | 'ShutterSpeedValue'
  | 'WhiteBalance'
> &
  Properties<'exif', 'ComponentsConfiguration' | 'ISOSpeedRatings', string[]> &
  Properties<'exif', 'UserComment', XmpLanguages> &
  Properties<'exif', 'Flash', Flash>;

type Tiff = Properties<
  'tiff',
  | 'Artist'
  | 'Compression'
  | 'DateTime'
  | 'ImageLength'
  | 'ImageWidth'
  | 'Make'
  | 'Model'
  | 'Orientation'
  | 'PhotometricInterpretation'
  | 'ResolutionUnit'
  | 'SamplesPerPixel'
  | 'Software'
  | 'XResolution'
  | 'YResolution'
> &
  Properties<'tiff', 'BitsPerSample', string[]> &
  Properties<'tiff', 'Copyright' | 'ImageDescription', XmpLanguages>;

type Pdf = Properties<'pdf', 'Keywords' | 'PDFVersion' | 'Producer' | 'Trapped'>;

/**
 * The XMP of one file, by `prefix:name`. The types are those that the schemas prescribe. A value
 * that has qualifiers, or that the file gives another shape, keeps the shape that it has there.
 */
export type Xmp = DublinCore &
  Basic &
  Rights &
  MediaManagement &
  Photoshop &
  Iptc &
  Exif &
  Tiff &
  Pdf &
  XmpStructure;

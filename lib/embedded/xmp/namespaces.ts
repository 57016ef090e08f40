// The namespaces that are common in XMP, by their usual prefixes.
import { RDF, WELL_KNOWN, XML } from '../../common/namespaces';
import { XMP_META } from '../../detect/formats';

const ADOBE = 'http://ns.adobe.com/';
const XAP = `${ADOBE}xap/1.0/`;
const PDFA = 'http://www.aiim.org/pdfa/ns/';
const MICROSOFT = 'http://ns.microsoft.com/photo/';
const GOOGLE = 'http://ns.google.com/photos/1.0/';
const MWG = 'http://www.metadataworkinggroup.com/schemas/';

/** The prefixes of the XMP and IPTC specifications. `readXmp` gives them to no other namespace. */
export const STANDARD_PREFIXES = {
  xml: XML,
  rdf: RDF,
  dc: WELL_KNOWN.dc,
  xmp: XAP,
  xmpRights: `${XAP}rights/`,
  xmpMM: `${XAP}mm/`,
  xmpBJ: `${XAP}bj/`,
  xmpTPg: `${XAP}t/pg/`,
  xmpG: `${XAP}g/`,
  xmpGImg: `${XAP}g/img/`,
  xmpDM: `${ADOBE}xmp/1.0/DynamicMedia/`,
  xmpNote: `${ADOBE}xmp/note/`,
  xmpidq: `${ADOBE}xmp/Identifier/qual/1.0/`,
  stDim: `${XAP}sType/Dimensions#`,
  stEvt: `${XAP}sType/ResourceEvent#`,
  stFnt: `${XAP}sType/Font#`,
  stJob: `${XAP}sType/Job#`,
  stMfs: `${XAP}sType/ManifestItem#`,
  stRef: `${XAP}sType/ResourceRef#`,
  stVer: `${XAP}sType/Version#`,
  pdf: `${ADOBE}pdf/1.3/`,
  photoshop: `${ADOBE}photoshop/1.0/`,
  crs: `${ADOBE}camera-raw-settings/1.0/`,
  tiff: `${ADOBE}tiff/1.0/`,
  exif: `${ADOBE}exif/1.0/`,
  exifEX: 'http://cipa.jp/exif/1.0/',
  aux: `${ADOBE}exif/1.0/aux/`,
  Iptc4xmpCore: 'http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/',
  Iptc4xmpExt: 'http://iptc.org/std/Iptc4xmpExt/2008-02-29/',
};

/** The standard prefixes, and those that are fixed by custom. */
export const USUAL_PREFIXES = {
  ...STANDARD_PREFIXES,
  x: XMP_META,
  lr: `${ADOBE}lightroom/1.0/`,
  hdrgm: `${ADOBE}hdr-gain-map/1.0/`,
  illustrator: `${ADOBE}illustrator/1.0/`,
  stArea: `${ADOBE}xmp/sType/Area#`,
  pdfx: `${ADOBE}pdfx/1.3/`,
  pdfaid: `${PDFA}id/`,
  pdfaExtension: `${PDFA}extension/`,
  pdfaSchema: `${PDFA}schema#`,
  pdfaProperty: `${PDFA}property#`,
  pdfuaid: 'http://www.aiim.org/pdfua/ns/id/',
  plus: 'http://ns.useplus.org/ldf/xmp/1.0/',
  'mwg-rs': `${MWG}regions/`,
  'mwg-kw': `${MWG}keywords/`,
  MicrosoftPhoto: `${MICROSOFT}1.0/`,
  MP: `${MICROSOFT}1.2/`,
  MPRI: `${MICROSOFT}1.2/t/RegionInfo#`,
  MPReg: `${MICROSOFT}1.2/t/Region#`,
  GCamera: `${GOOGLE}camera/`,
  GPano: `${GOOGLE}panorama/`,
  digiKam: 'http://www.digikam.org/ns/1.0/',
  'drone-dji': 'http://www.dji.com/drone-dji/1.0/',
};

const NAMESPACES = new Map(Object.entries(USUAL_PREFIXES));

/** Before XMP had its name, each prefix that starts with "xmp" started with "xap". */
export function usualNamespace(prefix: string): string | undefined {
  return NAMESPACES.get(prefix.replace(/^xap/, 'xmp'));
}

// Decoders that follow the Encoding Standard. Node's own give wrong characters for EUC-KR, Big5 and
// others, without an error. In a bundle for browsers, the package hands on the browser's decoders.
// The package is an ES module, so the build copies it into the CommonJS form of this file.
export { TextDecoder as LegacyDecoder } from '@exodus/bytes/encoding-browser.js';

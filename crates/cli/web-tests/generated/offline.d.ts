// `site/build` puts these before the text of offline.js.

declare const VERSION: string;
declare const FILES: string[];

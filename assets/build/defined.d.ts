// What finish.mjs defines when it compiles the service worker.
declare const VERSION: string;
declare const FILES: [name: string, integrity: string][];

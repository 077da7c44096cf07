// The project's one package.json is in tests/, where Node would not look from here.
import { createRequire } from "node:module";

export const load = createRequire(new URL("../../tests/package.json", import.meta.url));

// Usage: node zip.mjs FOLDER ARCHIVE
import { load } from "./packages.mjs";

const [folder, archive] = process.argv.slice(2);
const Zip = load("adm-zip");
const zip = new Zip();
zip.addLocalFolder(folder);
zip.writeZip(archive);

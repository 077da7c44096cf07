// Fetches the books and other long texts of a release, which the build lists in the page.

/**
 * A host may answer for a missing file with a page of its own, which the integrity refuses.
 * @param {string} path From the project's root.
 * @returns {Promise<string>}
 */
export async function shippedText(path) {
  const [url, integrity] = JSON.parse(document.getElementById("texts")?.textContent ?? "")[path];
  return (await fetch(url, { integrity })).text();
}

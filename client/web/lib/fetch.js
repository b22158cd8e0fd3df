/**
 * @param {string} path
 * @returns {Promise<any>} fails also when the server answers with an error
 */
export async function fetchJson(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.json();
}

// Keeps one whole release for use offline. The name of every script, style and bundle changes with its content,
// so a page can only ever load the files of its own release.
const RELEASE = "__RELEASE__";

// Several sites can share one origin, as they do on GitHub Pages.
const PREFIX = `armorlab ${registration.scope} `;
const CACHE = PREFIX + RELEASE.id;

async function store(cache, path) {
  const neverChanges = path.startsWith("assets/");
  const response =
    (neverChanges && (await caches.match(path))) ||
    (await fetch(path, { cache: neverChanges ? "force-cache" : "no-cache" }));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  if (path === "./" && !(await response.clone().text()).includes(RELEASE.app)) {
    throw new Error("The host still serves the page of another release.");
  }
  await cache.put(path, response);
}

// If any file is missing, the installation fails and the release before this one stays in use.
async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(RELEASE.files.map((path) => store(cache, path)));
  await skipWaiting();
}

// Until the user opens this release, a page of the one before may still be asking for its files.
async function dropOtherReleases() {
  if (registration.installing || registration.waiting) return;
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

async function answer(request, path) {
  const key = registration.scope + path;
  const stored = await caches.match(key, path.startsWith("assets/") ? {} : { cacheName: CACHE });
  return stored ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  const path = request.url.slice(registration.scope.length).replace(/[?#].*/, "").replace(/^index\.html$/, "");
  event.respondWith(answer(request, path));
  if (path === "") event.waitUntil(dropOtherReleases());
});

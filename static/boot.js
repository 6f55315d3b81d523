// Shows how loading goes, says what to do if it fails, and sets up offline use.
// This is a classic script, because a page that is opened as a file may not load modules.
(() => {
  const ADVICE = {
    file:
      "Armor Lab cannot run from a file: browsers only start it from a web address. " +
      "Run “armorlab serve” (or “python dev.py serve” in the project's folder) and open the address that it prints.",
    webAssembly:
      "Armor Lab needs WebAssembly, which this browser lacks or has turned off. " +
      "Open it in a current Firefox, Chrome, Edge or Safari, or allow WebAssembly for this site.",
    download:
      "Part of Armor Lab could not be downloaded. Check your connection, then reload the page. Your saved work is safe.",
    start:
      "Armor Lab could not start. Reload the page; if that does not help, update your browser or try another. " +
      "Your saved work is safe.",
  };
  const DOWNLOAD_SHARE = 0.8;
  const SLOW_AFTER_MS = 2000;
  const STALLED_AFTER_MS = 20_000;

  const { body } = document;
  const [banner, progress, status, failure, retry] = ["", "-progress", "-status", "-failure", "-retry"].map((part) =>
    document.getElementById(`boot${part}`),
  );
  const loading = () => body.dataset.state === "loading";

  function fail(cause) {
    if (!loading()) return;
    body.dataset.state = "failed";
    failure.textContent = ADVICE[cause];
    retry.hidden = cause === "file" || cause === "webAssembly";
  }

  let stallTimer;
  function show(text, fraction) {
    if (!loading()) return;
    if (status.textContent !== text) status.textContent = text;
    progress.value = Math.max(progress.value, fraction);
    retry.hidden = true;
    clearTimeout(stallTimer);
    stallTimer = setTimeout(() => {
      if (!loading()) return;
      status.textContent = "This is taking long. Check your connection.";
      retry.hidden = false;
    }, STALLED_AFTER_MS);
  }

  let received = 0;
  async function follow(response) {
    if (!response.ok) return fail("download");
    // Copying the WebAssembly would slow its compilation. The library downloads beside it, and stands for both.
    if (response.url.endsWith(".wasm")) return;
    const reader = response.clone().body.getReader();
    for (let chunk; !(chunk = await reader.read()).done; ) {
      received += chunk.value.length;
      const share = Math.min(received / banner.dataset.downloadSize, 1);
      show("Loading the calculator…", share * DOWNLOAD_SHARE);
    }
  }

  // Pyodide reports no progress, and waits for ever if its WebAssembly does not arrive or compile.
  // So its calls are watched until the page has loaded.
  function watchDownloads() {
    const { fetch } = window;
    const { instantiateStreaming } = WebAssembly;
    const slowTimer = setTimeout(() => (body.dataset.slow = ""), SLOW_AFTER_MS);
    window.fetch = (...request) => {
      const response = fetch(...request);
      response.then(follow).catch(() => fail("download"));
      return response;
    };
    WebAssembly.instantiateStreaming = (...source) => {
      const instance = instantiateStreaming(...source);
      instance.then(
        () => clearTimeout(slowTimer),
        (error) => fail(error instanceof WebAssembly.CompileError ? "webAssembly" : "download"),
      );
      return instance;
    };
    return () => {
      window.fetch = fetch;
      WebAssembly.instantiateStreaming = instantiateStreaming;
    };
  }

  function offerNewRelease() {
    banner.classList.add("new-release");
    status.textContent = "A new version is ready.";
    retry.hidden = false;
    setTimeout(() => banner.classList.remove("new-release"), 15_000);
  }

  function keepForOffline() {
    const worker = document.querySelector("link[rel=serviceworker]");
    if (!worker || !navigator.serviceWorker) return;
    navigator.serviceWorker.register(worker.href).catch((error) => console.warn("Not kept for offline use:", error));
  }

  retry.addEventListener("click", () => location.reload());
  if (location.protocol === "file:") return fail("file");
  if (typeof WebAssembly !== "object") return fail("webAssembly");

  // Pyodide switches stacks where it can, and now and then Chromium crashes while it traces such a stack. Nothing here
  // needs the feature, so Pyodide is kept from finding it.
  delete WebAssembly.Suspending;

  const stopWatching = watchDownloads();
  const newRelease = new Promise((resolve) => {
    if (navigator.serviceWorker?.controller) navigator.serviceWorker.oncontrollerchange = resolve;
  });
  show("Loading the calculator…", 0);
  addEventListener("error", ({ target }) => target instanceof HTMLScriptElement && fail("download"), true);
  addEventListener("unhandledrejection", ({ reason }) => fail(/fetch|import/i.test(reason) ? "download" : "start"));
  addEventListener("py:ready", () => show("Starting the calculator…", 0.92), true);
  addEventListener("py:done", () => fail("start"), true);
  new MutationObserver((_, observer) => {
    if (body.dataset.state !== "ready") return;
    observer.disconnect();
    stopWatching();
    failure.textContent = "";
    newRelease.then(offerNewRelease);
    setTimeout(keepForOffline, 300); // Let the page paint first.
  }).observe(body, { attributeFilter: ["data-state"] });
})();

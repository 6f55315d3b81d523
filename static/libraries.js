// Third-party scripts, loaded when first asked for. The build points SOURCE at the site's own copies.
const SOURCE = new URL("https://cdn.jsdelivr.net/npm/", import.meta.url);

const LIBRARIES = {
  plot: { global: "Plot", scripts: ["d3@7.9.2/dist/d3.min.js", "@observablehq/plot@0.6.19/dist/plot.umd.min.js"] },
  idiomorph: { global: "Idiomorph", scripts: ["idiomorph@0.8.0/dist/idiomorph.min.js"] },
};

const requested = new Map();

function runScript(path) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL(path, SOURCE);
    script.async = false; // Download side by side, but run in order.
    script.onload = resolve;
    script.onerror = () => reject(new Error(`Could not fetch ${script.src}`));
    document.head.append(script);
  });
}

async function load(name) {
  try {
    await Promise.all(LIBRARIES[name].scripts.map(runScript));
    return window[LIBRARIES[name].global];
  } catch (error) {
    requested.delete(name); // The next call tries again.
    throw error;
  }
}

/** Resolves to Observable Plot for "plot", and to Idiomorph for "idiomorph". */
export function library(name) {
  if (!requested.has(name)) requested.set(name, load(name));
  return requested.get(name);
}

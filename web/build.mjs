// Bundles the client into the Python package. Every name in /static holds a hash of its content.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const messages = join(here, "../src/avalon/text/messages");
const output = join(here, "../src/avalon/server/static");
const reportOutput = join(here, "../src/avalon/lab/tournament/static");

// Messages that no page shows. scripts/generate.py leaves out the same.
const UNUSED = ["lab.json", "prose.json", "terminal.json"];

// Parts of the client that load only when they are opened: see src/ui/Lazy.tsx. Each has the
// catalogue file of its name, and may have a stylesheet of its own. `inMain` matches any of its
// messages that every page loads all the same.
const LAZY_PARTS = {
  // Chat, results and refusals can name an add-on on any page.
  add_ons: {
    styles: "src/add_ons/shelf.css",
    inMain: /^(role|claim|error)\.|^ending\.(good|evil)\./,
  },
  clubs: { styles: "src/clubs/clubs.css" },
  hall: { styles: "src/hall/hall.css" },
  ladder: { styles: "src/ladder/ladder.css" },
  sheet: {},
};

/** The messages of a lazy part, or for "main" all the others. */
function catalogue(language, part) {
  const merged = {};
  for (const file of readdirSync(join(messages, language))) {
    const name = basename(file, ".json");
    if (!file.endsWith(".json") || UNUSED.includes(file)) {
      continue;
    }
    const texts = JSON.parse(readFileSync(join(messages, language, file), "utf8"));
    for (const [key, text] of Object.entries(texts)) {
      const isLazy = name in LAZY_PARTS && !LAZY_PARTS[name].inMain?.test(key);
      if ((isLazy ? name : "main") === part) {
        merged[key] = text;
      }
    }
  }
  return merged;
}

const files = new Map();
const hashOf = (content) => createHash("sha256").update(content).digest("hex").slice(0, 10);

function addHashed(name, content) {
  const hashed = name.replace(/\.(?=\w+$)/, `-${hashOf(content)}.`);
  files.set(hashed, content);
  return `/static/${hashed}`;
}

// A language is a file of its own, so that a device loads only the one that it shows.
const catalogues = {};
for (const part of ["main", ...Object.keys(LAZY_PARTS)]) {
  catalogues[part] = {};
  for (const language of readdirSync(messages).filter((name) => !name.startsWith("."))) {
    const name = part === "main" ? `${language}.json` : `${part}-${language}.json`;
    catalogues[part][language] = addHashed(name, JSON.stringify(catalogue(language, part)));
  }
}

const settings = {
  absWorkingDir: here,
  outdir: output,
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  target: ["chrome105", "safari16", "firefox110"],
  write: false,
};

async function addStylesheet(name, source) {
  const { outputFiles } = await build({ ...settings, entryPoints: [source] });
  return addHashed(`${name}.css`, outputFiles[0].contents);
}

const stylesheets = {};
for (const [part, { styles }] of Object.entries(LAZY_PARTS)) {
  stylesheets[part] = styles && (await addStylesheet(part, styles));
}

const scripts = await build({
  ...settings,
  entryPoints: { app: "src/main.tsx" },
  splitting: true,
  entryNames: "[name]-[hash]",
  chunkNames: "[name]-[hash]",
  metafile: true,
  define: {
    CATALOGUE_URLS: JSON.stringify(catalogues),
    STYLESHEET_URLS: JSON.stringify(stylesheets),
  },
});
for (const file of scripts.outputFiles) {
  files.set(basename(file.path), file.contents);
}

// Code that the app shares with a lazy part is in chunks of its own, which every page needs.
const [app, { imports }] = Object.entries(scripts.metafile.outputs).find(
  ([, { entryPoint }]) => entryPoint === "src/main.tsx",
);
const staticUrl = (path) => `/static/${basename(path)}`;
const chunks = imports.filter(({ kind }) => kind === "import-statement");
const chunkUrls = chunks.map(({ path }) => staticUrl(path));

// The rules and the narrator open with no network, and both can show add-ons.
const addOnUrls = Object.entries(scripts.metafile.outputs)
  .filter(([, { entryPoint }]) => entryPoint?.startsWith("src/add_ons/"))
  .flatMap(([path, output]) => [path, ...output.imports.map((each) => each.path)])
  .map(staticUrl);

const urls = {
  offline: [...new Set([staticUrl(app), ...chunkUrls, ...addOnUrls, stylesheets.add_ons])].join(
    " ",
  ),
  "app.js": staticUrl(app),
  "style.css": await addStylesheet("style", "src/styles/index.css"),
  preloads: chunkUrls.map((url) => `<link rel="modulepreload" href="${url}" />`).join(""),
};
for (const name of readdirSync(join(here, "public")).filter((name) => name.startsWith("icon"))) {
  urls[name] = addHashed(name, readFileSync(join(here, "public", name)));
}

// These keep their names, and point at the others as {{app.js}} and so on.
for (const name of ["index.html", "app.webmanifest", "sw.js"]) {
  const template = readFileSync(join(here, "public", name), "utf8");
  const values = { ...urls, version: hashOf([...files.keys()].join()) };
  files.set(
    name,
    template.replace(/\{\{([\w.-]+)\}\}/g, (_, key) => values[key]),
  );
}

// A tournament's report is one file, so its script is not split, and it has every message at hand.
const report = await build({
  ...settings,
  entryPoints: [
    { in: "src/report/main.tsx", out: "report" },
    { in: "src/report/report.css", out: "report" },
  ],
  define: { CATALOGUE_URLS: "{}", STYLESHEET_URLS: "{}" },
});
const reportFiles = new Map(report.outputFiles.map((file) => [basename(file.path), file.contents]));
for (const language of Object.keys(catalogues.main)) {
  const parts = Object.keys(catalogues).map((part) => catalogue(language, part));
  reportFiles.set(`${language}.json`, JSON.stringify(Object.assign({}, ...parts)));
}

function writeFolder(folder, contents) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of contents) {
    writeFileSync(join(folder, name), content);
  }
}

writeFolder(output, files);
writeFolder(reportOutput, reportFiles);

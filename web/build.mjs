// Bundles the client into the Python package. Every name in /static holds a hash of its content.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const messages = join(here, "../src/avalon/text/messages");
const output = join(here, "../src/avalon/server/static");

// Messages that no page shows. scripts/generate.py leaves out the same.
const UNUSED = ["lab.json", "prose.json", "terminal.json"];

function catalogue(language) {
  const merged = {};
  for (const part of readdirSync(join(messages, language))) {
    if (part.endsWith(".json") && !UNUSED.includes(part)) {
      Object.assign(merged, JSON.parse(readFileSync(join(messages, language, part), "utf8")));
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
for (const language of readdirSync(messages).filter((name) => !name.startsWith("."))) {
  catalogues[language] = addHashed(`${language}.json`, JSON.stringify(catalogue(language)));
}

const bundle = await build({
  absWorkingDir: here,
  entryPoints: { app: "src/main.tsx", style: "src/styles/index.css" },
  outdir: output,
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  target: ["chrome105", "safari16", "firefox110"],
  define: { CATALOGUE_URLS: JSON.stringify(catalogues) },
  write: false,
});

const urls = {};
for (const file of bundle.outputFiles) {
  urls[basename(file.path)] = addHashed(basename(file.path), file.contents);
}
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

rmSync(output, { recursive: true, force: true });
mkdirSync(output, { recursive: true });
for (const [name, content] of files) {
  writeFileSync(join(output, name), content);
}

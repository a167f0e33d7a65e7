import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { bundle } from "./bundle.ts";
import { engineModule, quoted } from "./engine-modules.ts";
import type { Esbuild } from "./esbuild.ts";
import { noticesFor } from "./notices.ts";
import { PAGE_START } from "./output.ts";
import type { Project } from "./survey.ts";

/** No escaping makes every program safe inside a script element, so the page holds its program as JSON for this. */
const LAUNCHER = `document.head.append(Object.assign(document.createElement("script"), {
  type: "module",
  textContent: JSON.parse(document.getElementById("program").textContent),
}));`;

/** Writes a game, its assets and the browser host as one HTML file. */
export async function writePage(esbuild: Esbuild, project: Project, title: string, path: string): Promise<void> {
  const main = `import { openPage } from ${quoted(engineModule("hosts/browser/page"))};
    openPage(() => import(${quoted(project.entry)}));`;
  const { code, metafile } = await bundle(esbuild, project, "browser", main);
  writeFileSync(path, pageOf(title, code, noticesFor(metafile, dirname(project.entry))));
}

/** A page that runs one program and may make no request. */
export function pageOf(title: string, program: string, notices: string): string {
  const hashes = [LAUNCHER, program].map((code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`);
  // The ECS compiles its accessors, which takes 'unsafe-eval'.
  const scripts = `script-src ${hashes.join(" ")} 'unsafe-eval'`;
  const policy = `default-src 'none'; ${scripts}; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;
  return `${PAGE_START}<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="color-scheme" content="dark">
<link rel="icon" href="data:,">
<title>${asText(title)}</title>
<style>html, body { height: 100%; margin: 0; background: #000; overscroll-behavior: none }</style>
<body>
<noscript>This game needs JavaScript.</noscript>
<pre id="licenses" hidden>${asText(notices)}</pre>
<script type="application/json" id="program">${JSON.stringify(program).replaceAll("<", "\\u003c")}</script>
<script>${LAUNCHER}</script>
`;
}

function asText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

/** Turns Tiled's XML into the shape of its JSON, so that all the rest is written once. It checks no values. */
import { XMLParser, XMLValidator } from "fast-xml-parser";

interface Element {
  tag: string;
  attributes: Record<string, string>;
  children: Element[];
  text: string;
}

type Json = Record<string, unknown>;

const MAX_DEPTH = 256;
const TEXT_ATTRIBUTES = new Set(["name", "type", "class", "source", "template", "backgroundcolor", "tintcolor"]);
const FLAG_ATTRIBUTES = new Set(["visible", "infinite", "repeatx", "repeaty"]);
const FLAGS: Readonly<Json> = { 0: false, 1: true, false: false, true: true };
const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

/** A map, a tileset or a template. It throws on XML that is not well formed, or is nested absurdly deep. */
export function xmlToJson(xml: string): Json {
  const verdict = XMLValidator.validate(xml);
  if (verdict !== true) throw new SyntaxError(`line ${verdict.err.line}: ${verdict.err.msg}`);
  // The parser builds text a character at a time, so it is told to hand over a layer's data whole.
  const [root] = parse(xml, ["..data"]).children;
  return { ...convert(root), type: root.tag };
}

function parse(xml: string, stopNodes: string[]): Element {
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: "",
    ignorePiTags: true,
    parseTagValue: false,
    trimValues: false,
    htmlEntities: true, // Or else `&#10;` would stay as it is.
    jPath: false,
    maxNestedTags: MAX_DEPTH,
    stopNodes,
  });
  return toElement("", {}, parser.parse(xml));
}

function toElement(tag: string, attributes: Element["attributes"], nodes: Json[]): Element {
  const element: Element = { tag, attributes, children: [], text: "" };
  for (const node of nodes) {
    const [key] = Object.keys(node);
    if (key === "#text") element.text += node[key];
    else element.children.push(toElement(key, (node[":@"] ?? {}) as Element["attributes"], node[key] as Json[]));
  }
  return element;
}

function convert(element: Element): Json {
  const json: Json = {};
  for (const [name, value] of Object.entries(element.attributes)) {
    json[name] = TEXT_ATTRIBUTES.has(name) ? value : FLAG_ATTRIBUTES.has(name) ? toFlag(value) : toNumber(value);
  }
  const append = (list: string, item: Json): void => {
    if (Array.isArray(json[list])) json[list].push(item);
    else json[list] = [item];
  };
  if (element.tag === "map") json.layers = [];
  for (const child of element.children) {
    const { tag, attributes } = child;
    if (LAYER_TYPES.has(tag)) append("layers", { ...convert(child), type: LAYER_TYPES.get(tag) });
    else if (element.tag === "template" || tag === "tileoffset") json[tag] = convert(child);
    else if (tag === "tileset" || tag === "tile" || tag === "object") append(`${tag}s`, convert(child));
    else if (tag === "properties") json.properties = child.children.map(toProperty);
    else if (tag === "animation") json.animation = child.children.map(convert);
    else if (tag === "data") Object.assign(json, toLayerData(child));
    else if (tag === "text") json.text = { text: child.text };
    else if (tag === "ellipse" || tag === "capsule" || tag === "point") json[tag] = true;
    else if (tag === "polygon" || tag === "polyline") json[tag] = toPoints(attributes.points ?? "");
    else if (tag === "image") {
      const isEmbedded = child.children.length > 0;
      Object.assign(json, { image: isEmbedded ? "data:" : attributes.source, transparentcolor: attributes.trans });
    }
  }
  return json;
}

function toLayerData(raw: Element): Json {
  const { encoding, compression } = raw.attributes;
  const data = /[<&]/.test(raw.text) ? parse(`<data>${raw.text}</data>`, []).children[0] : raw;
  const cells = ({ text, children }: Element): unknown =>
    encoding ? text : children.map((tile) => toNumber(tile.attributes.gid ?? "0"));
  const chunks = data.children.filter(({ tag }) => tag === "chunk");
  if (chunks.length === 0) return { encoding, compression, data: cells(data) };
  const toChunk = (chunk: Element): Json => ({ ...convert({ ...chunk, children: [] }), data: cells(chunk) });
  return { encoding, compression, chunks: chunks.map(toChunk) };
}

function toProperty({ attributes: { name, type, value }, children, text }: Element): Json {
  if (type === "list") return { name, type, value: children.map(toProperty) };
  if (type === "class") {
    const members = (children[0]?.children ?? []).map(toProperty);
    return { name, type, value: Object.fromEntries(members.map((member) => [member.name, member.value])) };
  }
  const written = value ?? text;
  const isNumber = type === "int" || type === "float" || type === "object";
  return { name, type, value: type === "bool" ? toFlag(written) : isNumber ? toNumber(written) : written };
}

function toPoints(points: string): Json[] {
  return (points.match(/\S+/g) ?? []).map((pair) => {
    const [x, y = ""] = pair.split(",");
    return { x: toNumber(x), y: toNumber(y) };
  });
}

/** What is not a number is kept, for the schema to quote. */
function toNumber(text: string): number | string {
  return text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text);
}

function toFlag(text: string): unknown {
  return Object.hasOwn(FLAGS, text) ? FLAGS[text] : text;
}

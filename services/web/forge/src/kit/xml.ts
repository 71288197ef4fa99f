/** An element's lines. */
export type Xml = string[];

export type Attributes = Record<string, string | number | undefined>;

export function element(name: string, attributes: Attributes, children: readonly Xml[] = []): Xml {
  const escape = (text: string): string => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
  const open = Object.entries(attributes).reduce(
    (tag, [key, value]) => (value === undefined ? tag : `${tag} ${key}="${escape(String(value))}"`),
    `<${name}`,
  );
  return children.length === 0
    ? [`${open}/>`]
    : [`${open}>`, ...children.flat().map((line) => ` ${line}`), `</${name}>`];
}

export function xmlFile(root: Xml): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${root.join("\n")}\n`;
}

// A remark plugin for MDX, whose generators drop a fence's options and let no script move their markup.

import { readFence } from "./fence.ts";

interface Node {
  type: string;
  lang?: string | null;
  meta?: string | null;
  children?: Node[];
}

function wrap(node: Node): Node {
  const { classes, options } = readFence(`${node.lang ?? ""} ${node.meta ?? ""}`);
  if (node.type !== "code" || !classes.includes("hclplay")) return node;
  const attributes = [...options].map(([name, value]) => ({ type: "mdxJsxAttribute", name, value }));
  return { type: "mdxJsxFlowElement", name: "hcl-playground", attributes, children: [node] } as Node;
}

function visit(parent: Node): void {
  parent.children?.forEach(visit);
  parent.children &&= parent.children.map(wrap);
}

/** Puts an `<hcl-playground>` around each fence that has the option `.hclplay`. */
export default function remarkHclplay(): (tree: Node) => void {
  return visit;
}

import { type Document, Extension, type Node, NodeIO, type WriterContext } from '@gltf-transform/core';

/** Gives the index that a node has in the written file. */
export type NodeIndex = (node: Node) => number;

/** Writes a binary glTF with one top-level extension, such as `VRMC_vrm`, that the library doesn't know. */
export function writeGlb(
  document: Document,
  name: string,
  content: (indexOf: NodeIndex) => object,
): Promise<Uint8Array> {
  class TopLevel extends Extension {
    static override readonly EXTENSION_NAME = name;
    override readonly extensionName = name;
    read(): this {
      return this;
    }
    write({ jsonDoc: { json }, nodeIndexMap }: WriterContext): this {
      json.extensions = { ...json.extensions, [name]: content((node) => nodeIndexMap.get(node) as number) };
      return this;
    }
  }
  document.createExtension(TopLevel);
  return new NodeIO().registerExtensions([TopLevel]).writeBinary(document);
}

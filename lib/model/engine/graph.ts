import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import * as onnx from "onnx-buf";
import type { InferenceSession } from "onnxruntime-common";
import { free, sum, tabulate } from "../../base/arrays.ts";
import type { StoredTensor } from "../pack/manifest.ts";
import { decodeWeights, sizeOf } from "../pack/weights.ts";
import type { Runtime } from "./runtime.ts";

const ELEMENTS = {
  float32: { dataType: onnx.TensorProto_DataType.FLOAT, bytes: 4 },
  int32: { dataType: onnx.TensorProto_DataType.INT32, bytes: 4 },
  int64: { dataType: onnx.TensorProto_DataType.INT64, bytes: 8 },
  uint8: { dataType: onnx.TensorProto_DataType.UINT8, bytes: 1 },
};
type Element = keyof typeof ELEMENTS;

/** The name under which a session is handed the file that `external` points into. */
const WEIGHTS_PATH = "weights";
const EXPANDED_PATH = "expanded";
export const MICROSOFT = "com.microsoft";

/** A number is an integer attribute. */
type Attribute = number | number[] | { float: number };

function encodeAttribute([name, value]: [string, Attribute]): MessageInitShape<typeof onnx.AttributeProtoSchema> {
  const { INT, INTS, FLOAT } = onnx.AttributeProto_AttributeType;
  if (typeof value === "number") return { name, type: INT, i: BigInt(value) };
  if (Array.isArray(value)) return { name, type: INTS, ints: value.map(BigInt) };
  return { name, type: FLOAT, f: value.float };
}

export async function createSession(
  runtime: Runtime,
  graph: Graph,
  weights: Uint8Array,
  options?: InferenceSession.SessionOptions,
): Promise<InferenceSession> {
  const expanded = new Float32Array(sum(graph.expansions.map(({ shape }) => sizeOf(shape))));
  let offset = 0;
  for (const tensor of graph.expansions) {
    decodeWeights(weights, tensor, 0, expanded.subarray(offset, (offset += sizeOf(tensor.shape))));
  }
  const externalData = [{ path: WEIGHTS_PATH, data: weights }];
  if (offset > 0) externalData.push({ path: EXPANDED_PATH, data: new Uint8Array(expanded.buffer) });
  const session = await runtime.InferenceSession.create(graph.serialize(), {
    ...runtime.sessionOptions,
    ...options,
    externalData,
  });
  // The runtime has its own copy now.
  free(expanded);
  return session;
}

/** Writes an ONNX model. Each method gives the name of the value that it adds. */
export class Graph {
  /** The 8-bit matrices that a session needs at fp32, in order. */
  readonly expansions: StoredTensor[] = [];
  private readonly proto = create(onnx.GraphProtoSchema, { name: "errata" });
  private values = 0;

  /** A string in `shape` names a length that varies. */
  input(name: string, element: Element, shape: (number | string)[]): string {
    const dim = shape.map((length) => ({
      value:
        typeof length === "string"
          ? { case: "dimParam" as const, value: length }
          : { case: "dimValue" as const, value: BigInt(length) },
    }));
    const value = { elemType: ELEMENTS[element].dataType, shape: { dim } };
    this.proto.input.push(create(onnx.ValueInfoProtoSchema, { name, type: { value: { case: "tensorType", value } } }));
    return name;
  }

  output(name: string, source: string): void {
    const value = { elemType: ELEMENTS.float32.dataType };
    this.proto.node.push(create(onnx.NodeProtoSchema, { opType: "Identity", input: [source], output: [name] }));
    this.proto.output.push(create(onnx.ValueInfoProtoSchema, { name, type: { value: { case: "tensorType", value } } }));
  }

  op(opType: string, input: string[], attributes: Record<string, Attribute> = {}, domain = ""): string {
    return this.multiOp(opType, input, 1, attributes, domain)[0];
  }

  /** An operator with several outputs. */
  multiOp(
    opType: string,
    input: string[],
    outputs: number,
    attributes: Record<string, Attribute> = {},
    domain = "",
  ): string[] {
    const output = tabulate(outputs, () => `${opType}_${this.values++}`);
    const attribute = Object.entries(attributes).map(encodeAttribute);
    this.proto.node.push(create(onnx.NodeProtoSchema, { name: output[0], opType, domain, input, output, attribute }));
    return output;
  }

  /** 0 keeps a length and -1 takes what is left. */
  reshape(source: string, shape: number[]): string {
    return this.op("Reshape", [source, this.integers(shape)]);
  }

  integers(values: number[]): string {
    return this.constant({
      dataType: ELEMENTS.int64.dataType,
      dims: [BigInt(values.length)],
      int64Data: values.map(BigInt),
    });
  }

  toFloat(source: string): string {
    return this.op("Cast", [source], { to: ELEMENTS.float32.dataType });
  }

  scalar(value: number): string {
    return this.constant({ dataType: ELEMENTS.float32.dataType, floatData: [value] });
  }

  /** A stored matrix as fp32. */
  expanded(tensor: StoredTensor): string {
    if (!tensor.block) return this.external("float32", tensor.shape, tensor.offset);
    const offset = ELEMENTS.float32.bytes * sum(this.expansions.map(({ shape }) => sizeOf(shape)));
    this.expansions.push(tensor);
    return this.external("float32", tensor.shape, offset, EXPANDED_PATH);
  }

  external(element: Element, shape: number[], offset: number, location = WEIGHTS_PATH): string {
    const { dataType, bytes } = ELEMENTS[element];
    const place = { location, offset, length: bytes * sizeOf(shape) };
    return this.constant({
      dataType,
      dims: shape.map(BigInt),
      dataLocation: onnx.TensorProto_DataLocation.EXTERNAL,
      externalData: Object.entries(place).map(([key, value]) => ({ key, value: String(value) })),
    });
  }

  serialize(): Uint8Array {
    const opsetImport = [
      { domain: "", version: 18n },
      { domain: MICROSOFT, version: 1n },
    ];
    const model = create(onnx.ModelProtoSchema, { irVersion: 8n, opsetImport, graph: this.proto });
    return toBinary(onnx.ModelProtoSchema, model);
  }

  private constant(tensor: MessageInitShape<typeof onnx.TensorProtoSchema>): string {
    const name = `constant_${this.values++}`;
    this.proto.initializer.push(Object.assign(create(onnx.TensorProtoSchema, tensor), { name }));
    return name;
  }
}

import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import * as onnx from "onnx-buf";
import type { InferenceSession } from "onnxruntime-common";
import { free, tabulate } from "../../base/arrays.ts";
import { sizeOf } from "../pack/weights.ts";
import type { Runtime } from "./runtime.ts";

const ELEMENTS = {
  float32: { dataType: onnx.TensorProto_DataType.FLOAT, bytes: 4 },
  int32: { dataType: onnx.TensorProto_DataType.INT32, bytes: 4 },
  int64: { dataType: onnx.TensorProto_DataType.INT64, bytes: 8 },
  int8: { dataType: onnx.TensorProto_DataType.INT8, bytes: 1 },
  uint8: { dataType: onnx.TensorProto_DataType.UINT8, bytes: 1 },
};
type Element = keyof typeof ELEMENTS;

/** The name under which a session is handed the file that `external` points into. */
const WEIGHTS_PATH = "weights";
const DERIVED_PATH = "derived";
export const MICROSOFT = "com.microsoft";

/** A number is an integer attribute. */
type Attribute = number | number[] | { float: number };

function encodeAttribute([name, value]: [string, Attribute]): MessageInitShape<typeof onnx.AttributeProtoSchema> {
  const { INT, INTS, FLOAT } = onnx.AttributeProto_AttributeType;
  if (typeof value === "number") return { name, type: INT, i: BigInt(value) };
  if (Array.isArray(value)) return { name, type: INTS, ints: value.map(BigInt) };
  return { name, type: FLOAT, f: value.float };
}

/** Writes a tensor that is made from a weights file into a buffer, from a byte offset on. */
type Fill = (weights: Uint8Array, buffer: ArrayBuffer, offset: number) => void;

/** For a graph that is written as it should run. On WASM, the optimizer would only slow the start, and take memory to compile. */
export function asWritten({ backend }: Runtime): InferenceSession.SessionOptions {
  return backend === "wasm" ? { graphOptimizationLevel: "disabled" } : {};
}

export async function createSession(
  runtime: Runtime,
  graph: Graph,
  weights: Uint8Array,
  options?: InferenceSession.SessionOptions,
): Promise<InferenceSession> {
  const derived = new Uint8Array(graph.derivedBytes);
  for (const { offset, fill } of graph.derivations) fill(weights, derived.buffer, offset);
  const externalData = [{ path: WEIGHTS_PATH, data: weights }];
  if (derived.length > 0) externalData.push({ path: DERIVED_PATH, data: derived });
  const session = await runtime.InferenceSession.create(graph.serialize(), {
    ...runtime.sessionOptions,
    ...options,
    externalData,
  });
  // The runtime has its own copy now.
  free(derived);
  return session;
}

/** Writes an ONNX model. Each method gives the name of the value that it adds. */
export class Graph {
  /** The tensors that a session needs in another form than the file has them. */
  readonly derivations: { offset: number; fill: Fill }[] = [];
  derivedBytes = 0;
  private readonly made = new Map<string, unknown>();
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

  byte(element: "int8" | "uint8", value: number): string {
    return this.constant({ dataType: ELEMENTS[element].dataType, int32Data: [value] });
  }

  /** What `make` gave for this key before, so that several users share it. */
  once<T>(key: string, make: () => T): T {
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key) as T;
  }

  derived(element: Element, shape: number[], fill: Fill): string {
    const offset = this.derivedBytes;
    this.derivations.push({ offset, fill });
    this.derivedBytes += 16 * Math.ceil((ELEMENTS[element].bytes * sizeOf(shape)) / 16);
    return this.external(element, shape, offset, DERIVED_PATH);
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

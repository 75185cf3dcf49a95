import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import * as onnx from "onnx-buf";
import { sizeOf } from "../pack/weights.ts";

const ELEMENTS = {
  float32: { dataType: onnx.TensorProto_DataType.FLOAT, bytes: 4 },
  int32: { dataType: onnx.TensorProto_DataType.INT32, bytes: 4 },
  uint8: { dataType: onnx.TensorProto_DataType.UINT8, bytes: 1 },
};
type Element = keyof typeof ELEMENTS;

/** The name under which a session is handed the file that `external` points into. */
export const WEIGHTS_PATH = "weights";
export const MICROSOFT = "com.microsoft";

/** A number is an integer attribute. */
type Attribute = number | number[] | { float: number };

function encodeAttribute([name, value]: [string, Attribute]): MessageInitShape<typeof onnx.AttributeProtoSchema> {
  const { INT, INTS, FLOAT } = onnx.AttributeProto_AttributeType;
  if (typeof value === "number") return { name, type: INT, i: BigInt(value) };
  if (Array.isArray(value)) return { name, type: INTS, ints: value.map(BigInt) };
  return { name, type: FLOAT, f: value.float };
}

/** Writes an ONNX model. Each method gives the name of the value that it adds. */
export class Graph {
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
    const name = `${opType}_${this.values++}`;
    const attribute = Object.entries(attributes).map(encodeAttribute);
    this.proto.node.push(create(onnx.NodeProtoSchema, { name, opType, domain, input, output: [name], attribute }));
    return name;
  }

  /** 0 keeps a length and -1 takes what is left. */
  reshape(source: string, shape: number[]): string {
    const dataType = onnx.TensorProto_DataType.INT64;
    const lengths = this.constant({ dataType, dims: [BigInt(shape.length)], int64Data: shape.map(BigInt) });
    return this.op("Reshape", [source, lengths]);
  }

  toFloat(source: string): string {
    return this.op("Cast", [source], { to: ELEMENTS.float32.dataType });
  }

  scalar(value: number): string {
    return this.constant({ dataType: ELEMENTS.float32.dataType, floatData: [value] });
  }

  external(element: Element, shape: number[], offset: number): string {
    const { dataType, bytes } = ELEMENTS[element];
    const place = { location: WEIGHTS_PATH, offset, length: bytes * sizeOf(shape) };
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

import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { scratchFolder } from "../../../../testing/cli.ts";
import { tinyFolder } from "../../../../testing/tiny-models.ts";
import { marian } from "../../build/families/marian.ts";
import { readTensor } from "../checkpoint.ts";
import { folderRevision, openCheckpoint } from "./checkpoint-folder.ts";
import { openSafetensors, writeSafetensors } from "./safetensors.ts";
import { tensorAt } from "../tensor-file.ts";

function copyOf(name) {
  const folder = scratchFolder(onTestFinished);
  cpSync(tinyFolder(name), folder, { recursive: true });
  return folder;
}

const open = (folder) => openCheckpoint(folder, "copy", "1");
const refusal = (message) => ({ name: "UserError", message: expect.stringMatching(message) });

function storedAs(dtype, values) {
  const read = async (offset, length) => new Uint8Array(values.buffer).slice(offset, offset + length);
  return tensorAt(
    { name: "values", size: values.byteLength, read },
    { name: "x", dtype, shape: [values.length], offset: 0, bytes: values.byteLength },
  );
}

it.each([
  ["F16", [0x3c00, 0xc000, 0x7bff, 0x0001, 0x0400, 0x8000], [1, -2, 65504, 2 ** -24, 2 ** -14, -0]],
  ["BF16", [0x3f80, 0xc049, 0x0080], [1, -3.140625, 2 ** -126]],
])("decodes %s, from any value on", async (dtype, bits, values) => {
  const tensor = storedAs(dtype, Uint16Array.from(bits));
  expect([...(await tensor.read(0, bits.length))]).toEqual(values);
  expect([...(await tensor.read(1, 2))]).toEqual(values.slice(1, 3));
});

it("refuses weights that overflowed, and formats that are not floats", async () => {
  await expect(storedAs("F16", Uint16Array.of(0, 0x7c00)).read(0, 2)).rejects.toMatchObject(refusal(/holds Infinity/));
  await expect(storedAs("I8", Int8Array.of(1)).read(0, 1)).rejects.toMatchObject(refusal(/I8. Save it as fp32/));
});

it("reads back what it writes as safetensors", async () => {
  const { tensors } = await open(tinyFolder("tiny-marian"));
  const path = join(scratchFolder(onTestFinished), "model.safetensors");
  await writeSafetensors(path, tensors);
  const copy = await openSafetensors(path);
  expect([...copy.keys()]).toEqual([...tensors.keys()]);
  for (const [name, tensor] of tensors) expect(await readTensor(copy.get(name))).toEqual(await readTensor(tensor));
});

it.each([
  ["tiny-t5", "model.safetensors"],
  ["tiny-mbart", "model-00002-of-00003.safetensors"],
  ["tiny-m2m100", "pytorch_model.bin"],
  ["tiny-marian", "pytorch_model.bin"],
])("names a cut, replaced or missing file of %s", async (name, file) => {
  const folder = copyOf(name);
  const path = join(folder, file);
  const whole = readFileSync(path);
  for (const length of [0, 5, 300, whole.length >> 1, whole.length - 1]) {
    writeFileSync(path, whole.subarray(0, length));
    await expect(open(folder)).rejects.toMatchObject(refusal(`${file} is cut short`));
  }
  writeFileSync(path, "version 1 of a pointer to a large file\n");
  await expect(open(folder)).rejects.toMatchObject(refusal(/git lfs pull/));
  rmSync(path);
  await expect(open(folder)).rejects.toMatchObject(refusal(`(lacks|neither).* ${file}`));
});

it("refuses a pickle that names anything but tensors", async () => {
  const folder = copyOf("tiny-marian");
  const [path, marker] = [join(folder, "pytorch_model.bin"), join(folder, "ran")];
  const magic = readFileSync(path).subarray(0, 15);
  writeFileSync(path, Buffer.concat([magic, Buffer.from(`cos\nmkdir\n(V${marker}\ntR.`)]));
  await expect(open(folder)).rejects.toMatchObject(refusal(/names os.mkdir, and Errata runs no code/));
  expect(existsSync(marker)).toBe(false);
});

it("gives a folder a revision that follows its weights and tokenizer, not its place or notes", async () => {
  const folder = copyOf("tiny-t5");
  const revisions = [await folderRevision(tinyFolder("tiny-t5"), "t5")];
  for (const file of ["README.md", "model.safetensors", "spiece.model"]) {
    writeFileSync(join(folder, file), "!", { flag: "a" });
    revisions.push(await folderRevision(folder, "t5"));
  }
  expect(revisions.map((revision) => revisions.indexOf(revision))).toEqual([0, 0, 2, 3]);
});

it.each([true, undefined, false])("uses Marian's stored lm_head only if it is not tied: %s", async (isTied) => {
  const folder = copyOf("tiny-marian");
  const { tensors, config } = await open(folder);
  const table = tensors.get("model.shared.weight");
  const head = { shape: table.shape, read: async (_, count) => new Float32Array(count).fill(7) };
  await writeSafetensors(join(folder, "model.safetensors"), new Map(tensors).set("lm_head.weight", head));
  writeFileSync(join(folder, "config.json"), JSON.stringify({ ...config, tie_word_embeddings: isTied }));
  const { output } = marian.decoder(await open(folder));
  expect(await readTensor(output.table)).toEqual(await readTensor(isTied === false ? head : table));
});

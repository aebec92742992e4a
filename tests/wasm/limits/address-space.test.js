// A lack of address space is called that, and is never blamed on a file.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import * as boot from "../../support/boot.js";
import { flipped, toHex } from "../../support/bytes.js";
import { cli } from "../../support/paths.js";
import { signed } from "../../support/signed.js";
import { cms, pem, spki, tree } from "../formats/containers.js";
import { folderWith } from "../formats/harness.js";

const { publicKey, signature, message } = signed(tree);
const imageKey = boot.testKey("image");
const files = {
  key: pem("PUBLIC KEY", spki(publicKey)),
  sig: toHex(signature),
  file: message,
  other: flipped(message, 0),
  cms: pem("CMS", cms({ content: message })),
  "image.pub": imageKey.publicKey,
  image: boot.image(imageKey, { payload: message }),
};
const complaint = "leafsign: WebAssembly cannot reserve its memory: .*ulimit -v.*\n$";

function underLimit(args, cwd, NODE_OPTIONS = "") {
  const shell = ["-c", 'ulimit -v 4000000; exec "$@"', "sh", process.execPath, ...args];
  return spawnSync("sh", shell, { cwd, encoding: "utf8", env: { ...process.env, NODE_OPTIONS } });
}

test.runIf(process.platform === "linux")("under ulimit -v, the remedy that is named works", () => {
  const { folder } = folderWith(files);
  const args = [cli, ..."verify --key key --signature sig file".split(" ")];
  const { status, stderr } = underLimit(args, folder);
  expect([status, stderr]).toEqual([2, expect.stringMatching(`^${complaint}`)]);
  const [, remedy] = /NODE_OPTIONS=([\w-]+)/.exec(stderr);
  expect(underLimit(args, folder, remedy).stdout).toMatch(/^file: valid/);
});

test.runIf(process.platform === "linux")("the library throws OUT_OF_MEMORY", () => {
  const program = `try { require("leafsign/formats").readPublicKey("${toHex(publicKey)}"); }
    catch (error) { console.log(error.name, error.code); }`;
  expect(underLimit(["-e", program]).stdout).toBe("LeafsignError OUT_OF_MEMORY\n");
});

test.each([
  "verify --key key --signature sig file",
  "verify --key key --signature sig other",
  "verify --key key cms",
  "verify --key image.pub image",
  "image verify --key image.pub image",
  "convert --to hex sig",
  "convert --to der --out der key",
  "inspect key",
  "inspect sig",
  "inspect cms",
  "inspect image",
  "audit --key key sig",
])("%s says so, whichever instance fails", (line) => {
  const { leafsign } = folderWith(files);
  const NODE_OPTIONS = `--import=${new URL("failing-instance.js", import.meta.url)}`;
  for (let number = 1; ; number++) {
    const outcome = leafsign(line, {
      env: { ...process.env, NODE_OPTIONS, FAILING_INSTANCE: number },
    });
    if (number > 1 && !outcome.stderr.startsWith("instance failed")) break;
    const stderr = expect.stringMatching(`^instance failed\n${complaint}`);
    expect(outcome).toEqual({ status: 2, stdout: "", stderr });
  }
});

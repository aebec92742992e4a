// The fields of --json, and their types, from a run of each command.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../../support/paths.js";
import { startForTest } from "../../support/process.js";
import { scratchFolder } from "../../support/scratch.js";
import { commands } from "./commands.js";
import { Declarations } from "./declarations.js";
import { missingFrom, promised } from "./promised.js";

const named = "--algorithm LMS-SHA256_192-H5-W1";

/** As `outer.inner: type` and `list[].inner: type`. */
function typedFields(value, at = "") {
  if (Array.isArray(value)) return value.flatMap((each) => typedFields(each, `${at}[]`));
  if (typeof value !== "object" || value === null) return [`${at.slice(1)}: ${typeof value}`];
  return Object.entries(value).flatMap(([name, inner]) => typedFields(inner, `${at}.${name}`));
}

/** Gives each command's name with the objects that it printed. */
async function useEveryCommand() {
  const cwd = scratchFolder();
  const path = (name) => join(cwd, name);
  const printed = new Map();
  function run(line, status = 0, variables = {}) {
    const env = { ...process.env, ...variables };
    const args = [cli, ...line.split(" "), "--json"];
    const outcome = spawnSync(process.execPath, args, { cwd, env, encoding: "utf8" });
    expect(outcome.status, `${line}: ${outcome.stderr}`).toBe(status);
    const name = [...commands.keys()].findLast((each) => `leafsign ${line}`.startsWith(`${each} `));
    const objects = outcome.stdout
      .trim()
      .split("\n")
      .map((text) => JSON.parse(text));
    printed.set(name, [...(printed.get(name) ?? []), ...objects]);
    return objects[0];
  }
  function saveSignature(signed, unsigned) {
    const start = readFileSync(path(unsigned)).length;
    writeFileSync(path(`${signed}.sig`), readFileSync(path(signed)).subarray(start));
  }

  writeFileSync(path("f"), "A release");
  run(`keygen ${named} --estimate`);
  run(`keygen ${named} --out k`);
  for (const end of ["", ".state"]) {
    cpSync(path(`k.key${end}`), path(`copy.key${end}`), { recursive: true });
  }
  run("sign --key k.key f");
  run("verify --key k.pub --signature f.sig f");
  run("verify --key k.pub --signature f.sig --digest SHA2-256 f", 1);
  run("inspect copy.key");
  const elsewhere = { LEAFSIGN_STATE_DIR: path("elsewhere") };
  run("adopt --key copy.key", 0, elsewhere);
  for (const out of ["reused", "ahead"])
    run(`sign --key copy.key --out ${out} k.pub`, 0, elsewhere);
  run("passphrase --key copy.key --remove");
  run("audit --key k.key f.sig reused ahead", 1);
  run("inspect k.key");
  run("inspect k.pub");
  run("convert --to hex k.pub");
  run("convert --to pem --framing hss --out k.pem k.pub");
  run("split --key k.key --count 2 --out spare");
  run("skip --key k.key --to 2");

  run("image sign --key k.key --version 1 --out image f");
  run("image prepare --key k.pub --version 1 --out unsigned --to-sign image.tbs f");
  saveSignature("image", "unsigned");
  run("image attach --key k.pub --signature f.sig --out attached unsigned", 1);
  run("image attach --key k.pub --signature image.sig --out attached unsigned");
  run("image verify --key k.pub image");
  run("image verify --key k.pub unsigned", 1);

  const { id } = run(`board keygen --emulate flash ${named} --out device`);
  run("board sign --emulate flash --out device.sig f");
  run("board status --emulate flash --out again");
  run(`board erase --emulate flash ${id}`);

  const change = "--store store --add-exchange-key device.pub";
  run("trust create --platform-key k.pub --out store");
  run(`trust update --key k.key ${change} --out update`);
  run(`trust prepare --key k.pub ${change} --out draft --to-sign update.tbs`);
  saveSignature("update", "draft");
  run("trust attach --key k.pub --signature f.sig --out joined draft", 1);
  run("trust attach --key k.pub --signature update.sig --out joined draft");
  run("trust apply --store store update");
  run("trust apply --store store update", 1);

  run(`explore ${named} XMSS-SHA2_10_256 --max-size 3000`);
  run(`bench --target model ${named} --operation sign`);
  run(`bench --target emulator ${named} --operation verify --runs 1`);
  run("bench --target wasm --algorithm XMSS-SHA2_2_192 --operation verify --runs 1");
  const dashboard = startForTest(cli, ["dashboard", "--no-open", "--port", "0", "--json"]);
  return printed.set("leafsign dashboard", [JSON.parse(await dashboard.next())]);
}

test("each command prints its fields", async () => {
  const printed = await useEveryCommand();
  for (const [name, byType] of Object.entries(promised.json)) {
    const fields = Object.entries(byType).flatMap(([type, names]) =>
      names.map((each) => `${each}: ${type}`),
    );
    const present = printed.get(name).flatMap((each) => typedFields(each));
    expect(missingFrom(present, fields), name).toEqual([]);
  }
});

// What these two print depends on the kind of file, and their types know every kind.
test.for([
  ["leafsign verify", "model/verdict", "Verdict"],
  ["leafsign inspect", "inspect/inspect", "FileFacts"],
])("%s can print the fields of each public file", ([name, module, type]) => {
  const path = `dist/esm/lib/formats/${module}.d.ts`;
  const present = new Declarations([path]).fieldsOf(path, type);
  expect(missingFrom(present, promised.jsonOfPublicFiles[name])).toEqual([]);
});

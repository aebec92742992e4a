import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { changePassphrase, generateKey, inspectKey, openSigner } from "../../../dist/esm/index.js";
import { fileStore } from "../../../dist/esm/node.js";
import { cli } from "../../support/paths.js";
import { copyFixtures, failure, fresh, message, useWarmScratch } from "./support.js";

const scratch = useWarmScratch();
const algorithm = "LMS-SHA256-H5-W1";
const keygen = `keygen --algorithm ${algorithm} --out k`;
const having = (LEAFSIGN_PASSPHRASE, LEAFSIGN_NEW_PASSPHRASE) => ({
  env: { LEAFSIGN_PASSPHRASE, LEAFSIGN_NEW_PASSPHRASE },
});

test("a file as any editor saves it, and the environment, give one passphrase", async (context) => {
  const { succeed, refuse, json, path } = scratch(context);
  writeFileSync(path("windows"), Buffer.from("\ufeffpass wörd \r\n", "utf16le"));
  writeFileSync(path("unix"), "\ufeffpass wo\u0308rd \n\n");
  const made = await json(`${keygen} --passphrase-file windows`);
  expect(made).toMatchObject({ encrypted: true, remaining: "32" });
  await refuse("sign --key k.key f", /k.key is encrypted: use --passphrase-file/);
  await refuse("sign --key k.key f", /does not open k.key/, having("pass wörd"));
  await succeed("sign --key k.key --passphrase-file unix f");
  await succeed("sign --key k.key f", having("\ufeffpass wörd \r"));
  expect(await json("sign --key k.key f", having("pass wörd "))).toMatchObject({ index: "2" });
});

test("what is not one line of text is refused, from any source", async (context) => {
  const { refuse, path, folder } = scratch(context);
  const json = '{\n  "passphrase": "secret"\n}\n';
  for (const [bytes, pattern] of [
    [Buffer.from("pass wörd", "latin1"), /not UTF-8/],
    [Buffer.from("\ufeffhalf \ud800 a pair", "utf16le"), /not UTF-8/],
    [Buffer.from("no mark", "utf16le"), /control character/],
    [Buffer.from("pass wörd\r\n", "utf16le"), /UTF-16 with no byte order mark/],
    [json, /more than one line/],
    ["\nsecond", /more than one line/],
    ["\r\n", /is empty/],
  ]) {
    writeFileSync(path("secret"), bytes);
    await refuse(`${keygen} --passphrase-file secret`, pattern);
  }
  await refuse(keygen, /LEAFSIGN_PASSPHRASE has more than one line/, having(json));
  // A word in CP1251, which only a shell can put into the environment.
  const line = `LEAFSIGN_PASSPHRASE=$(printf '\\357\\340\\360\\356\\353\\374') "$0" "$1" ${keygen}`;
  expect(() =>
    execFileSync("sh", ["-c", line, process.execPath, cli], { cwd: folder, stdio: "pipe" }),
  ).toThrow(/LEAFSIGN_PASSPHRASE is not UTF-8/);
  for (const passphrase of ["\ufffd\ufffd", "\ud800"]) {
    await expect(fresh(algorithm, { passphrase })).rejects.toEqual(
      failure("INVALID_ARGUMENT", /other passphrases would match/),
    );
  }
});

test("a passphrase is set, changed and removed, and the count stays", async (context) => {
  const { succeed, refuse, json, path, read } = scratch(context);
  await succeed(keygen);
  await succeed("sign --key k.key f");
  await refuse("passphrase --key k.key", /use --new-passphrase-file or set LEAFSIGN_NEW/);
  writeFileSync(path("first"), "first\n");
  await succeed("passphrase --key k.key --new-passphrase-file first");
  const before = read("k.key");
  await refuse("passphrase --key k.key", /does not open/, having("wrong", "second"));
  await refuse("passphrase --key k.key", /NEW_PASSPHRASE is set, but empty/, having("first", ""));
  expect(read("k.key")).toEqual(before);
  await succeed("passphrase --key k.key", having("first", "second"));
  await refuse("sign --key k.key --passphrase-file first f", /does not open/);
  expect((await json("sign --key k.key f", having("second"))).index).toBe("1");
  expect(await json("passphrase --key k.key --remove", having("second"))).toEqual({
    keyFile: "k.key",
    encrypted: false,
  });
  expect((await json("sign --key k.key f")).index).toBe("2");
});

test("a key under a variable's stray CR still opens with that variable", async (context) => {
  const { succeed, path } = scratch(context);
  await generateKey({ algorithm, store: fileStore(path("k.key")), passphrase: "secret\r" });
  await succeed("sign --key k.key f", having("secret\r"));
});

test("a key under a passphrase that is now refused can be given a sound one", async (context) => {
  const { succeed, refuse, path, folder } = scratch(context);
  copyFixtures("passphrases-v1", folder);
  writeFileSync(path("secret.json"), '{\n  "passphrase": "secret"\n}\n');
  for (const [key, old, options, pattern] of [
    ["--key json.key", " --passphrase-file secret.json", having(undefined, "new"), /one line/],
    ["--key cp1251.key", "", having("\ufffd".repeat(6), "new"), /not UTF-8/],
  ]) {
    await refuse(`sign ${key}${old} --out s f`, pattern, options);
    await succeed(`passphrase ${key}${old}`, options);
    await succeed(`sign ${key} --out s --force f`, having("new"));
  }
});

test("changePassphrase never takes a missing value for no passphrase", async () => {
  const { store } = await fresh(algorithm, { passphrase: "old" });
  for (const newPassphrase of [undefined, "", 1]) {
    await expect(changePassphrase({ store, passphrase: "old", newPassphrase })).rejects.toEqual(
      failure("INVALID_ARGUMENT", /passphrase must be/),
    );
  }
  const outcomes = await Promise.allSettled(
    ["a", "b"].map((newPassphrase) =>
      changePassphrase({ store, passphrase: "old", newPassphrase }),
    ),
  );
  expect(outcomes.map(({ reason }) => reason?.code).sort()).toEqual(["INVALID_STATE", undefined]);
  const passphrase = outcomes[0].reason ? "b" : "a";
  expect((await inspectKey({ store })).encrypted).toBe(true);
  expect((await (await openSigner({ store, passphrase })).sign(message)).index).toBe(0n);
});

// Every ordinary way to come by a second copy of a stateful key, and what then happens.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  adoptKey,
  generateKey,
  memoryStore,
  openSigner,
  splitKey,
} from "../../../dist/esm/index.js";
import { scratchFolder } from "../../support/scratch.js";
import { failure, message, storeOn, useWarmScratch } from "./support.js";

const scratch = useWarmScratch();
const keygen = "keygen --algorithm LMS-SHA256-H5-W1";
const oldCopy = /is an old copy: .*leafsign adopt$/m;
const notAdopted = /was not made or adopted on this machine.*leafsign adopt$/m;

/** A folder to work in, and a record of its own. */
function machine(context, variables) {
  const state = scratchFolder(context.onTestFinished);
  const place = scratch(context, { LEAFSIGN_STATE_DIR: state, ...variables });
  return {
    ...place,
    state,
    store: (name) => storeOn(state, place.path(name)),
    sign: async (key) => Number((await place.json(`sign --key ${key} --out s --force f`)).index),
    refuseToSign: (key, pattern) => place.refuse(`sign --key ${key} --out s --force f`, pattern),
    sh: (line) => String(execFileSync("sh", ["-ec", line], { cwd: place.folder, stdio: "pipe" })),
  };
}

/** With the key `keys/k.key`, which has signed once. */
async function withKey(context) {
  const here = machine(context);
  here.sh("mkdir keys");
  await here.succeed(`${keygen} --out keys/k`);
  expect(await here.sign("keys/k.key")).toBe(0);
  return here;
}

describe("on one machine", () => {
  test("a copy of the key file is refused, and names the key", async (context) => {
    const { sh, sign, refuseToSign } = await withKey(context);
    sh("cp keys/k.key copy.key");
    await refuseToSign("copy.key", /old copy: the key is in use as .*keys\/k.key/);
    expect(await sign("keys/k.key")).toBe(1);
  });

  test("a copy of its folder is refused, with or without the cache, until adopted", async (context) => {
    const { sh, sign, refuseToSign, refuse, succeed, json } = await withKey(context);
    sh("cp -a keys copy");
    expect(await sign("keys/k.key")).toBe(1);
    await refuseToSign("copy/k.key", oldCopy);
    sh("rm -r copy/k.key.cache");
    await refuseToSign("copy/k.key", oldCopy);
    await refuse("skip --key copy/k.key --to 9", oldCopy);
    await refuse("split --key copy/k.key --count 1 --out b", oldCopy);
    await refuse("image sign --key copy/k.key --version 1 --out i f", oldCopy);
    expect((await succeed("inspect copy/k.key")).stdout).toMatch(/^State +refused: .* old copy/m);
    expect(await json("inspect copy/k.key")).toMatchObject({ refused: "KEY_ROLLED_BACK" });
    sh("rm -r copy/k.key.state");
    await refuseToSign("copy/k.key", oldCopy);

    expect((await succeed("adopt --key copy/k.key")).stdout).toMatch(
      /^copy\/k.key: 30 signatures left \(numbers 2 to 31\)\nYou vouch [^.]+\. You also [^.]+\.\n$/,
    );
    expect(await json("inspect copy/k.key")).not.toHaveProperty("refused");
    expect(await sign("copy/k.key")).toBe(2);
    await refuseToSign("keys/k.key", oldCopy);
  });

  test.for([
    ["sign --key keys/k.key f", "2 32"],
    ["skip --key keys/k.key --to 9", "9 32"],
    ["split --key keys/k.key --count 28 --out b", "1 4"],
  ])("a folder that is restored after %s is refused", async ([line, left], context) => {
    const { sh, succeed, refuseToSign, json } = await withKey(context);
    sh("cp -a keys backup");
    await succeed(line);
    sh("rm -r keys; mv backup keys");
    await refuseToSign("keys/k.key", oldCopy);
    const { next, end } = await json("adopt --key keys/k.key");
    expect(`${next} ${end}`).toBe(left);
  });

  test("the key file is never written by signing, so restoring it alone changes nothing", async (context) => {
    const { sh, sign, read, path } = await withKey(context);
    const look = () => [read("keys/k.key"), fs.statSync(path("keys/k.key")).ctimeMs];
    const before = look();
    sh("cp keys/k.key backup");
    expect([await sign("keys/k.key"), look()]).toEqual([1, before]);
    sh("cp backup keys/k.key");
    expect(await sign("keys/k.key")).toBe(2);
  });

  test.for(["rm -r keys/k.key.state", "echo more >> keys/k.key.state/counter"])(
    "after %s the key is refused, and adopt mends it from the record",
    async (damage, context) => {
      const { sh, sign, refuseToSign, succeed } = await withKey(context);
      sh(damage);
      await refuseToSign("keys/k.key", /its count in keys\/k.key.state is missing or damaged/);
      await succeed("adopt --key keys/k.key");
      expect(await sign("keys/k.key")).toBe(1);
    },
  );

  test("a backup that is copied over both the key and the record is refused", async (context) => {
    const { sh, state, sign, refuseToSign, succeed } = await withKey(context);
    sh(`cp -a keys old-keys; cp -a ${state} old-state`);
    expect(await sign("keys/k.key")).toBe(1);
    sh(`cp -a old-keys/. keys; cp -a old-state/. ${state}`);
    await refuseToSign("keys/k.key", oldCopy);
    await succeed("adopt --key keys/k.key");
    expect(await sign("keys/k.key")).toBe(2);
    expect(sh(`ls ${state}/keys/*`)).toMatch(/^reached-\w+-3-20\nrecord\n$/);
  });

  test("a moved key heeds the count that it left, though the record is older", async (context) => {
    const { sh, state, sign } = await withKey(context);
    sh(`cp -a ${state}/keys old-keys`);
    expect(await sign("keys/k.key")).toBe(1);
    sh(`rm -r ${state}/keys; mv old-keys ${state}/keys; mv keys/k.key moved.key`);
    expect(await sign("moved.key")).toBe(2);
  });

  test("a key signs on wherever it is moved, alone or with its folders", async (context) => {
    const { sh, sign } = await withKey(context);
    const indices = [];
    for (const [move, key] of [
      ["mv keys/k.key alone.key", "alone.key"],
      ["mv alone.key keys/k.key", "keys/k.key"],
      ["mv keys renamed", "renamed/k.key"],
    ]) {
      sh(move);
      indices.push(await sign(key));
    }
    expect(indices).toEqual([1, 2, 3]);
  });

  test("copies that sign at once never share a leaf", async (context) => {
    const { sh, store } = await withKey(context);
    const names = ["keys", "a", "b", "c"];
    sh("for name in a b c; do cp -a keys $name; done");
    const signers = await Promise.all(
      names.map((name) => openSigner({ store: store(`${name}/k.key`) })),
    );
    const indices = [];
    for (let round = 0; round < 5; round++) {
      for (const outcome of await Promise.allSettled(signers.map((one) => one.sign(message)))) {
        if (outcome.status === "fulfilled") indices.push(outcome.value.index);
        else expect(outcome.reason).toEqual(failure("KEY_ROLLED_BACK"));
      }
    }
    expect(indices).toEqual([1n, 2n, 3n, 4n, 5n]);
  });

  test("a key file's bytes do not sign from another store, and a split does", async (context) => {
    const { store, sign } = await withKey(context);
    const [copy, into] = [memoryStore(), memoryStore()];
    await copy.create(await store("keys/k.key").read());
    for (const use of [
      async () => (await openSigner({ store: copy })).sign(message),
      () => adoptKey({ store: copy }),
    ]) {
      await expect(use()).rejects.toEqual(failure("KEY_NOT_ADOPTED", /counted elsewhere/));
    }
    await splitKey({ store: store("keys/k.key"), into, count: 4n });
    await splitKey({ store: into, into: store("back.key"), count: 1n });
    expect((await (await openSigner({ store: into })).sign(message)).index).toBe(28n);
    expect(await sign("back.key")).toBe(31);
  });
});

describe("on another machine", () => {
  test("a key signs only once it is adopted, which skip does not do", async (context) => {
    const [here, there] = [await withKey(context), machine(context)];
    there.sh(`cp -a ${here.path("keys")} keys`);
    await there.refuseToSign("keys/k.key", notAdopted);
    await there.refuse("skip --key keys/k.key --to 4", notAdopted);
    await there.refuse("split --key keys/k.key --count 4 --out b", notAdopted);
    expect(await there.json("inspect keys/k.key")).toMatchObject({ refused: "KEY_NOT_ADOPTED" });
    const signer = await openSigner({ store: there.store("keys/k.key") });
    await expect(signer.sign(message)).rejects.toEqual(failure("KEY_NOT_ADOPTED"));
    expect(fs.readdirSync(there.state)).toEqual([]);
    await there.succeed("adopt --key keys/k.key");
    expect([await there.sign("keys/k.key"), (await signer.sign(message)).index]).toEqual([1, 2n]);
  });

  test("a backup from before a split is narrowed to what is known to be unused", async (context) => {
    const [here, there] = [await withKey(context), machine(context)];
    there.sh(`cp -a ${here.path("keys")} keys`);
    await here.succeed("split --key keys/k.key --count 28 --out b");
    for (const range of ["--from 4 --to 4", "--from 32", "--to 1"]) {
      await there.refuse(`adopt --key keys/k.key ${range}`, /only the numbers 1 to 31 left/);
    }
    await there.succeed("adopt --key keys/k.key --from 2 --to 4");
    expect([await there.sign("keys/k.key"), await there.sign("keys/k.key")]).toEqual([2, 3]);
    await there.refuseToSign("keys/k.key", /no signatures left/);
    await there.refuse("adopt --key keys/k.key --from 0 --to 32", /no signatures left/);
  });

  test("a new split is one file, and no range is adopted over it", async (context) => {
    const [here, there] = [await withKey(context), machine(context)];
    there.sh(`cp -a ${here.path("keys")} keys`);
    await here.succeed("split --key keys/k.key --count 28 --out b");
    there.sh(`mv ${here.path("b.key")} .`);
    await there.refuseToSign("b.key", notAdopted);
    await there.succeed("adopt --key b.key");
    expect(await there.sign("b.key")).toBe(4);
    await there.refuse("adopt --key keys/k.key --from 9", /all the numbers .* went to .*b.key/);
    expect(await there.json("adopt --key keys/k.key")).toMatchObject({ next: "1", end: "4" });
  });

  test("a split of all signatures leaves no copy here that can sign", async (context) => {
    const [here, there] = [await withKey(context), machine(context)];
    here.sh("cp -a keys backup");
    await here.succeed("split --key keys/k.key --count all --out moved");
    there.sh(`mv ${here.path("moved.key")} .`);
    expect(await there.json("adopt --key moved.key")).toMatchObject({ next: "1", end: "32" });
    await here.refuseToSign("keys/k.key", /no signatures left/);
    await here.refuseToSign("backup/k.key", oldCopy);
    await here.refuse("adopt --key backup/k.key", /no signatures left/);
    await here.refuse("split --key keys/k.key --count all --out more", /only 0 signatures left/);
  });

  test("an adoption that fails can be made again", async (context) => {
    const [here, there] = [await withKey(context), machine(context)];
    there.sh(`cp -a ${here.path("keys")} keys; ln keys/k.key link`);
    await there.refuse("adopt --key keys/k.key", /2 hard links/);
    there.sh("rm link");
    await there.succeed("adopt --key keys/k.key");
    expect(await there.sign("keys/k.key")).toBe(1);
  });

  test("a key file without its count needs --from, and lacks what was split off", async (context) => {
    const [here, there] = [await withKey(context), machine(context)];
    await here.succeed("split --key keys/k.key --count 20 --out b");
    there.sh(`mv ${here.path("keys/k.key")} .`);
    await there.refuse("adopt --key k.key", /came without its count.*--from/);
    expect(await there.json("adopt --key k.key --from 1")).toMatchObject({ next: "1", end: "12" });
    expect(await there.sign("k.key")).toBe(1);

    // It comes back alone, to the count that it left and a record that agrees with that.
    there.sh(`mv k.key ${here.path("keys")}`);
    await here.refuseToSign("keys/k.key", notAdopted);
    await here.refuse("adopt --key keys/k.key", /came without its count/);
    there.sh(`cp -a k.key.state ${here.path("keys")}`);
    await here.succeed("adopt --key keys/k.key");
    expect(await here.sign("keys/k.key")).toBe(2);
  });

  test("a restored home folder, with the record in it, is not the same machine", async (context) => {
    const [here, there] = [await withKey(context), machine(context)];
    there.sh(`cp -a ${here.path("keys")} keys; cp -a ${here.state}/. ${there.state}`);
    await there.refuseToSign("keys/k.key", notAdopted);
  });

  test("a copy of an unfinished key can be finished, but does not sign", async (context) => {
    const [here, there] = [machine(context), machine(context)];
    const stop = new AbortController();
    const [algorithm, onProgress] = ["LMS-SHA256-H5-W1", () => stop.abort()];
    await expect(
      generateKey({ algorithm, store: here.store("k.key"), signal: stop.signal, onProgress }),
    ).rejects.toEqual(failure("CANCELLED"));
    here.sh(`cp k.key twin.key; cp k.key ${there.folder}`);
    await here.succeed(`${keygen} --out k`);
    expect(await here.sign("k.key")).toBe(0);
    expect((await here.succeed(`${keygen} --out twin`)).stderr).toMatch(oldCopy);
    await here.refuseToSign("twin.key", oldCopy);
    expect((await there.succeed(`${keygen} --out k`)).stderr).toMatch(notAdopted);
    await there.refuseToSign("k.key", notAdopted);
  });

  test("a stateless key needs no record", async (context) => {
    const [here, there] = [machine(context), machine(context, { LEAFSIGN_STATE_DIR: "/dev/null" })];
    await here.succeed("keygen --algorithm SLH-DSA-SHA2-128f --out k");
    there.sh(`cp ${here.path("k.key")} .`);
    await there.succeed("sign --key k.key f");
    expect(fs.readdirSync(here.state)).toEqual([]);
  });
});

describe("the record", () => {
  test.skipIf(process.platform !== "linux")(
    "is in the system's place for state",
    async (context) => {
      const home = scratchFolder(context.onTestFinished);
      const fresh = [".gitignore", expect.stringMatching(/^[\da-f]{64}$/)];
      for (const [XDG_STATE_HOME, folder] of [
        [join(home, "state"), "state"],
        ["relative", ".local/state"],
      ]) {
        const env = { LEAFSIGN_STATE_DIR: "", HOME: home, XDG_STATE_HOME };
        await machine(context).succeed(`${keygen} --out k`, { env });
        expect(fs.readdirSync(join(home, folder, "leafsign/keys")).sort()).toEqual(fresh);
      }
    },
  );

  test("stops a key if it cannot be kept, says how to place it, and costs no leaf", async (context) => {
    const { refuse, sign, path, folder } = await withKey(context);
    const files = fs.readdirSync(folder);
    for (const LEAFSIGN_STATE_DIR of [path("f/state"), "relative"]) {
      for (const line of [
        "sign --key keys/k.key f",
        "adopt --key keys/k.key",
        `${keygen} --out n`,
      ]) {
        await refuse(line, /record of used signatures in .*set LEAFSIGN_STATE_DIR/, {
          env: { LEAFSIGN_STATE_DIR },
        });
      }
    }
    expect([fs.readdirSync(folder), await sign("keys/k.key")]).toEqual([files, 1]);
  });

  test("is never replaced by a command's output", async (context) => {
    const { refuse, state } = await withKey(context);
    await refuse(`sign --key keys/k.key --force --out ${state}/id f`, /it is the record/);
  });

  test("stops a key if it is damaged or lost", async (context) => {
    const { sh, state, refuseToSign, succeed, sign } = await withKey(context);
    sh(`echo more | tee -a ${state}/keys/*/record`);
    await refuseToSign("keys/k.key", /record is damaged. Delete it, and adopt/);
    sh(`rm ${state}/keys/*/record`);
    await refuseToSign("keys/k.key", notAdopted);
    await succeed("adopt --key keys/k.key");
    expect(await sign("keys/k.key")).toBe(1);
  });
});

describe("in a git work tree", () => {
  const git = "git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false";

  test("no key is committed, so a checkout brings none back", async (context) => {
    const { sh, succeed, sign, json } = machine(context);
    sh(`git init -q; git add f; ${git} commit -qm f; git worktree add -q linked; mkdir 'a [b]*'`);
    for (const base of ["a [b]*/k", "linked/k", "k"]) {
      await succeed([...keygen.split(" "), "--out", base]);
    }
    await succeed("split --key k.key --count 2 --out backup");
    sh(`echo linked > .gitignore; git add -A; ${git} commit -qm all; git -C linked add -A`);
    expect(sh("git ls-files; git -C linked ls-files")).toBe(
      ".gitignore\na [b]*/k.pub\nf\nk.pub\nf\nk.pub\n",
    );
    expect(await sign("k.key")).toBe(0);
    sh("git checkout -q .; git stash -qu; git clean -qfd");
    expect((await json("inspect k.key")).next).toBe("1");
  });

  test("a key that was committed by force is refused after a checkout", async (context) => {
    const { sh, sign, refuseToSign } = await withKey(context);
    sh(`git init -q; git add -A; ${git} commit -qm all`);
    expect(await sign("keys/k.key")).toBe(1);
    sh("git checkout -q .");
    await refuseToSign("keys/k.key", oldCopy);
  });

  test("a renamed key, one from before the repository, and the record stay out", async (context) => {
    const { sh, path, succeed } = machine(context);
    const inTree = { env: { LEAFSIGN_STATE_DIR: path("state") } };
    await succeed(`${keygen} --out k`, inTree);
    sh("git init -q");
    await succeed("sign --key k.key f", inTree);
    sh("git add -A; mv k.key prod.key");
    await succeed("sign --key prod.key f", inTree);
    expect(sh("git add -A; git ls-files")).toBe("f\nf.sig\nk.pub\nstate/id\n");
  });

  test("no key is made under a name that git would commit", async (context) => {
    const { sh, refuse, path } = machine(context);
    sh("git init -q; touch k.key; git add k.key; rm k.key");
    await refuse(`${keygen} --out k`, /git tracks that name/);
    expect(fs.existsSync(path("k.key"))).toBe(false);
  });
});

test.for(["LMS-SHA256-H5-W1", "SLH-DSA-SHA2-128f"])(
  "a key of %s that others can read is refused",
  async (algorithm, context) => {
    const { succeed, refuse, json, path, store } = machine(context);
    await succeed(`keygen --algorithm ${algorithm} --out k`);
    for (const mode of ["644", "640", "602"]) {
      fs.chmodSync(path("k.key"), mode);
      await refuse("sign --key k.key f", new RegExp(`its mode is ${mode}\\): run chmod 600`));
    }
    expect(await json("inspect k.key")).toMatchObject({ refused: "KEY_EXPOSED" });
    await expect(openSigner({ store: store("k.key") })).rejects.toEqual(failure("KEY_EXPOSED"));
    fs.chmodSync(path("k.key"), 0o400);
    await succeed("sign --key k.key f");
  },
);

test("split does not put its key beside another's public key", async (context) => {
  const { sh, succeed, refuse, json } = await withKey(context);
  await succeed(`${keygen} --out other`);
  sh("rm other.key; cp keys/k.pub own.pub");
  await refuse("split --key keys/k.key --count 2 --out other", /other.pub exists, and is not the/);
  expect((await json("inspect keys/k.key")).remaining).toBe("31");
  await succeed("split --key keys/k.key --count 2 --out own");
});

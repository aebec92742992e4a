// The libraries of the WebAssembly race, loaded alike in Node and in a browser.

/**
 * @typedef {object} Host
 * @property {string} root the URL of the clone
 * @property {(url: string) => Promise<Uint8Array<ArrayBuffer>>} read
 * @property {() => number} seconds
 *
 * @typedef {{ algorithm: string, seed: Uint8Array, publicKey: Uint8Array }} Key
 *
 * @typedef {object} Contestant
 * @property {string} name
 * @property {(message: Uint8Array, signature: Uint8Array) => boolean} verify
 * @property {(message: Uint8Array) => Uint8Array} [sign] deterministically
 *
 * @typedef {(host: Host, key: Key) => Promise<Contestant>} Entrant
 */

export const npmFolder = "build/peers/npm/node_modules";

/** @param {Host} host @param {string} name @param {string} file */
async function npmPeer(host, name, file) {
  const folder = `${host.root}${npmFolder}/${name}`;
  const { version } = JSON.parse(
    new TextDecoder().decode(await host.read(`${folder}/package.json`)),
  );
  return { name: `${name} ${version}`, library: await import(`${folder}/${file}`) };
}

/** @type {Entrant} */
async function leafsign({ root }, { algorithm, seed, publicKey }) {
  const { verify } = await import(`${root}dist/esm/verify.js`);
  const { SeededKey } = await import(`${root}dist/esm/lib/binding/seeded-key.js`);
  /** @type {{ sign(message: Uint8Array, options: object): Uint8Array } | undefined} */
  let key;
  return {
    name: "simd128",
    verify: (message, signature) => verify({ algorithm, publicKey, message, signature }),
    sign: (message) =>
      (key ?? (key = new SeededKey(algorithm, seed))).sign(message, { deterministic: true }),
  };
}

/** @type {Entrant} */
async function wolfssl(host, { algorithm, publicKey }) {
  const { instance } = await WebAssembly.instantiate(
    await host.read(`${host.root}build/peers/wolfssl.wasm`),
  );
  const exports = /** @type {any} */ (instance.exports);
  exports._initialize();
  const window = new Uint8Array(exports.memory.buffer, exports.window());
  const version = new Uint8Array(exports.memory.buffer, exports.version());
  window.set([...publicKey, ...new TextEncoder().encode(algorithm), 0]);
  if (!exports.importKey(publicKey.length))
    throw new Error(`wolfSSL refuses a key of ${algorithm}`);
  return {
    name: `wolfSSL ${new TextDecoder().decode(version.subarray(0, version.indexOf(0)))}`,
    verify(message, signature) {
      window.set(signature);
      window.set(message, signature.length);
      return exports.verify(signature.length, message.length) === 1;
    },
  };
}

/** @type {Entrant} */
async function noble(host, { seed, publicKey }) {
  const { name, library } = await npmPeer(host, "@noble/post-quantum", "slh-dsa.js");
  const set = library.slh_dsa_sha2_128s;
  const secretKey = new Uint8Array([...seed, ...publicKey.subarray(publicKey.length / 2)]);
  return {
    name,
    verify: (message, signature) => set.verify(signature, message, publicKey),
    sign: (message) => set.sign(message, secretKey, { extraEntropy: false }),
  };
}

/** @type {Entrant} */
async function liboqs(host, { publicKey }) {
  const file = "src/algorithms/sig/slh-dsa/slh-dsa-shake-128s.js";
  const { name, library } = await npmPeer(host, "@oqs/liboqs-js", file);
  const set = await library.createSlhDsaShake128s();
  return { name, verify: (message, signature) => set.verify(message, signature, publicKey) };
}

export const entrants = { leafsign, wolfssl, noble, liboqs };

// Notes the memory of every WebAssembly instance. Import it before anything that makes one.
export const memories = new Set();
const { Instance } = WebAssembly;
WebAssembly.Instance = function (module, imports) {
  const instance = new Instance(module, imports);
  memories.add(new WeakRef(instance.exports.memory));
  return instance;
};

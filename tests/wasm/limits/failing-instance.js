// Preloaded. The instance whose number is in FAILING_INSTANCE fails, as without address space.
const { Instance } = WebAssembly;
let made = 0;
WebAssembly.Instance = function (module, imports) {
  if (++made !== Number(process.env.FAILING_INSTANCE)) return new Instance(module, imports);
  process.stderr.write("instance failed\n");
  throw new RangeError("WebAssembly.Instance(): Out of memory");
};

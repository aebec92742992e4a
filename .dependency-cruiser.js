// The direction of imports: web, cli -> lab -> lib, and no two folders import each other.
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

export default {
  forbidden: [
    { ...forbid("folders-import-each-other", {}, { circular: true }), scope: "folder" },
  ],
  options: { tsPreCompilationDeps: true, doNotFollow: { path: "node_modules" }, includeOnly: "^(wasm|web)/src" },
};

declare module "node-gyp-build" {
  /** Loads the addon in `folder`/prebuilds that suits this machine. */
  export default function load(folder: string): unknown;
}

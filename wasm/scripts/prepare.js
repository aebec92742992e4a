// npm runs this to install from git, and to pack. It imports the rest late, so that an old Node
// gets as far as the message.
import util from "node:util";

// The bundler needs this function, which came with Node 20.12 and 21.7.
if (!("styleText" in util)) {
  console.error(`leafsign needs Node 20.12, 21.7 or newer, and this is ${process.version}`);
  process.exit(1);
}

const isRelease = ["pack", "publish"].includes(process.env.npm_command ?? "");
void import("./release/build.js").then(({ buildRelease }) => buildRelease(isRelease));

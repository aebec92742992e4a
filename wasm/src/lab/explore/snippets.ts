// A choice, as text to paste into a project.
import type { Family, ParameterSet } from "../../lib/binding/parameter-set.js";
import type { Option } from "./assess.js";
import { sha256SchemeOf, workBytesOf } from "./builds.js";
import { type Needs, flagOf, needNames, writeNeed } from "./needs.js";
import { openNeeds } from "./presets.js";

const isXmss = (family: Family): boolean => family === "XMSS" || family === "XMSSMT";

function descriptorOf(set: ParameterSet): string {
  const scheme = sha256SchemeOf(set);
  if (scheme) return `hbs_${scheme}_sha256_verifier`;
  if (set.family === "SPHINCS-256") return "hbs_sphincs256_verifier";
  if (set.fewTime) return "hbs_slh_verifier";
  return isXmss(set.family) ? "hbs_xmss_verifier" : "hbs_lms_verifier";
}

/** The members of `hbs_params`, one on each line. */
function paramsOf({ family, levels, totalHeight, fewTime, form }: ParameterSet): string[] {
  const [{ hash, n, w }] = levels;
  const head = `.family = HBS_${family.replace("-", "_").replace("+", "_PLUS")},`;
  const trees = `.hash = HBS_${hash}, .n = ${n}, .h = ${totalHeight}, .d = ${levels.length}`;
  if (family === "SPHINCS-256") return [head];
  if (fewTime) {
    const fors = `.a = ${fewTime.height}, .k = ${fewTime.opened}`;
    return [head, `.slh = {${trees}, ${fors}, .lg_w = ${w}},`];
  }
  const formInC = form.toUpperCase().replace("-", "_");
  if (isXmss(family)) return [head, `.xmss = {${trees}, .form = HBS_XMSS_${formInC}},`];
  return [
    head,
    `.lms.levels = ${levels.length},`,
    ...levels.map(
      (level, i) =>
        `.lms.level[${i}] = {.hash = HBS_${level.hash}, .n = ${level.n}, .h = ${level.h}, .w = ${level.w}},`,
    ),
  ];
}

const titleOf = ({ algorithm, research }: ParameterSet): string =>
  research ? `${algorithm} (a research set)` : algorithm;

export function cSnippet({ candidate, build }: Option): string {
  const workBytes = build ? workBytesOf(candidate, build) : candidate.verifyMemory?.workBytes;
  return `/* verify_image.c: ${titleOf(candidate)} */
#include "hbs.h"

enum { KEY_BYTES = ${candidate.publicKeyBytes}, SIGNATURE_BYTES = ${candidate.signatureBytes} };

/* For a Cortex-M4. On any target, hbs_verify_work_bytes gives it. */
#ifndef WORK_BYTES
${workBytes === undefined ? '#error "Define WORK_BYTES."' : `#define WORK_BYTES ${workBytes}`}
#endif

static const hbs_params params = {
    ${paramsOf(candidate).join("\n    ")}
};

bool image_is_signed(const uint8_t key[KEY_BYTES], const uint8_t signature[SIGNATURE_BYTES],
                     const uint8_t *image, size_t image_bytes) {
    _Alignas(HBS_WORK_ALIGN) uint8_t work[WORK_BYTES];
    const hbs_verify_request request = {
        .verifier = &${build?.verifier ?? descriptorOf(candidate)},
        .params = &params,
        .public_key = key,
        .public_key_bytes = KEY_BYTES,
        .signature = hbs_memory_source(signature, SIGNATURE_BYTES),
        .work = work,
        .work_bytes = sizeof work,
    };
    return hbs_verify(&request, image, image_bytes) == HBS_OK;
}
`;
}

const plainFlags = "-O2 -mcpu=cortex-m4 -mthumb -ffunction-sections -fdata-sections";

export function buildLine({ build }: Option): string {
  return `# In a clone of leafsign, with the C snippet as verify_image.c. This links the verifier alone.
# For your firmware, put its sources and linker script in place of the last line.
arm-none-eabi-gcc ${build?.flags ?? plainFlags} \\
  -std=c11 -Icore -Icore/include verify_image.c $(find core -name '*.[cS]') -Wl,--gc-sections \\
  -nostartfiles -Wl,--entry=image_is_signed -o verifier.elf
`;
}

export function javaScriptSnippet({ candidate }: Option): string {
  return `// ${titleOf(candidate)}
import { generateKey, verify } from "leafsign";
import { fileStore } from "leafsign/node";

const algorithm = "${candidate.algorithm}";
const message = new TextEncoder().encode("a firmware image");

// Make the key once. Later, openSigner({ store }) gives its signer.
${candidate.fewTime ? "" : "// The file holds the key's state: never copy it, and never restore it from a backup.\n"}const signer = await generateKey({ algorithm, store: fileStore("release.key") });
const { signature } = await signer.sign(message);
await signer.close();

console.log(verify({ algorithm, publicKey: signer.publicKey, message, signature }));
`;
}

/** The same question, for a terminal. */
export function commandLine(needs: Needs): string {
  const flags = needNames
    .filter((name) => needs[name] !== openNeeds[name])
    .map((name) => `--${flagOf(name)} ${writeNeed(name, needs[name]).replace(" ", "")}`);
  return `${["leafsign explore", ...flags].join(" ").replace(/\S*\^\S*/, "'$&'")}\n`;
}

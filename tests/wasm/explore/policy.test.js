import { expect, test } from "vitest";
import { parameterSet } from "../../../dist/esm/lib/binding/parameter-set.js";
import { verdictsOf } from "../../../dist/esm/lab/explore/policy.js";

const no = "not allowed";

test.for([
  ["LMS-SHA256_192-H20-W4", "recommended", "allowed", no],
  ["HSS-SHA256_192-H20-W4", "recommended", "allowed", no],
  ["LMS-SHAKE256-H10-W8", "allowed", "allowed", no],
  ["XMSS-SHA2_10_192", "allowed", "allowed", no],
  ["HSS-SHA256_192-H10-W4-H10-W4", no, "allowed", no],
  ["XMSSMT-SHA2_20/2_256", no, "allowed", no],
  ["HSS-SHA256-H10-W4-SHAKE256-H5-W8", no, no, no],
  ["XMSS-SHAKE_10_256", no, no, no],
  ["XMSS-SHA2_10_512", no, no, no],
  ["LMS-GIMLI-H10-W4", no, no, no],
  ["SLH-DSA-SHAKE-256f", no, no, "allowed"],
  ["SPHINCS+-SHA2-128s", no, no, no],
  ["SLH-DSA-SHA2-n24-h21-d1-a25-k9-w8", no, no, no, "draft"],
])("%s under CNSA 2.0, SP 800-208, FIPS 205 and SP 800-230", ([name, ...statuses]) => {
  const verdicts = verdictsOf(parameterSet(name));
  expect(verdicts.map(({ status }) => status)).toEqual(statuses);
  for (const { date, reason } of verdicts)
    expect(`${date}: ${reason}`).toMatch(/^\w+ 20\d\d: .+\.$/);
  if (statuses[1] === "allowed") expect(verdicts[1].reason).toContain("hardware");
});

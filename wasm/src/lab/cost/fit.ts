import { type Parts, partNames, partsFrom } from "./model.js";

export interface Observation {
  amounts: Parts;
  total: number;
}

/** What the prices are drawn to, in compressions. That settles what the probes leave open. */
const expected: Parts = { steps: 1, secrets: 1, ends: 1, nodes: 1, digits: 0.05 };
const pull = 1e-5;

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
const at = (values: number[] | undefined, i: number): number => values?.[i] ?? NaN;

export const rounded = (price: number): number => Number(price.toPrecision(6));

/** Gauss-Jordan. The last column is the right side. A positive definite matrix needs no pivoting. */
function solve(equations: number[][]): number[] {
  let rows = equations;
  for (let k = 0; k < rows.length; k++) {
    const pivot = rows[k];
    rows = rows.map((row, i) =>
      i === k ? row : row.map((value, j) => value - (at(row, k) * at(pivot, j)) / at(pivot, k)),
    );
  }
  return rows.map((row, i) => at(row, rows.length) / at(row, i));
}

/** Least squares of the relative errors. */
export function fitPrices(observations: Observation[]): Parts {
  const shares = observations.map(({ amounts, total }) =>
    partNames.map((name) => (amounts[name] * expected[name]) / total),
  );
  const perCompression = shares.length / sum(shares.map(sum));
  const rows = shares.map((row) => row.map((share) => share * perCompression));
  const factors = solve(
    partNames.map((_, i) => [
      ...partNames.map(
        (_, j) => sum(rows.map((row) => at(row, i) * at(row, j))) + (i === j ? pull : 0),
      ),
      sum(rows.map((row) => at(row, i))) + pull,
    ]),
  );
  // Only a host's noise can make a price negative.
  return partsFrom((name, i) =>
    rounded(Math.max(0, at(factors, i) * expected[name] * perCompression)),
  );
}

/** Six digits are more than any prediction is good for. */
export const rounded = (value: number): number => Number(value.toPrecision(6));

export const add = (line: string): number => line.split(" ").map(Number).reduce((a, b) => a + b, 0);

// Which problems a class has been graded on, so that a command which adds a case to one can warn of it.

import type { Problem } from "../problem/types.js";
import type { Cache } from "../support/cache.js";
import { hashValue } from "../support/hash.js";

const keyOf = ({ folder }: Problem): string => hashValue(["graded", folder]);

export const noteGraded = (cache: Cache, problem: Problem): void => cache.write("results", keyOf(problem), true);

export const wasGraded = (cache: Cache, problem: Problem): boolean => cache.read("results", keyOf(problem)) === true;

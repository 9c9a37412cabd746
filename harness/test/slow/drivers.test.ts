import { test } from "vitest";
import { expectDriverToDecide } from "../function/drivers.js";
import { lacksToolFor } from "../helpers.js";

for (const ending of ["java", "go", "rs", "kt", "cs"])
  test.skipIf(lacksToolFor(`a.${ending}`))(`a driver in .${ending} decides`, () => expectDriverToDecide(ending));

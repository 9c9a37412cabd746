import { testSolutions } from "tsjudge/vitest";
import { ROOT } from "../helpers.js";

testSolutions({ cwd: ROOT });

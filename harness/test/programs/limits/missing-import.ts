// @expect CE
import { add } from "./nowhere";
console.log(add(6));

// What a format.ts imports from "tsjudge".
export {
  among,
  bigint,
  boolean,
  brackets,
  choice,
  decimal,
  type Field,
  index,
  int,
  many,
  oneOf,
  pattern,
  prime,
  record,
  signed,
  text,
  until,
  untilEnd,
  word,
} from "./fields.js";
export { treeOf } from "./arguments/trees.js";
export { type Format, format, type InputOf } from "./format.js";
export { Random } from "./random.js";

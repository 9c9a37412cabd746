// What a format.ts imports from "tsjudge".

export { treeOf } from "./arguments/trees.js";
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
export { type Format, format, type InputOf } from "./format.js";
export { Random } from "./random.js";

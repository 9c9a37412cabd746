// What a format.ts imports from "tsjudge".
export {
  bigint,
  choice,
  decimal,
  type Field,
  index,
  int,
  many,
  oneOf,
  record,
  signed,
  text,
  until,
  untilEnd,
  word,
} from "./fields.js";
export { type Format, format, type InputOf } from "./format.js";
export { Random } from "./random.js";

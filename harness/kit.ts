// What a problem's own programs get when they import "tsjudge".
export * from "./format/api.js";

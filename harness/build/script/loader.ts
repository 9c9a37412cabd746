/**
 * The code that runs a linked program. All its names start with `_$`, to stay clear of the program's own. An export is a
 * getter, so it is always up to date. A module that is a generator runs in two steps, as in Node: the first makes its
 * functions and exports exist, and the second runs its code. That lets modules in a cycle call each other's functions.
 */
export const LOADER = `const _$require = require;
const _$refuse = () => { throw new TypeError("Assignment to constant variable."); };
const _$newExports = () => Object.create(Object.defineProperty({}, "__esModule", { __proto__: null, value: true }));
const _$export = (exports, name, get, set = _$refuse) => Object.defineProperty(exports, name, { __proto__: null, get, set, enumerable: true });
const _$exportAll = (exports, from) => (Object.keys(from ?? {}).forEach((name) => name === "default" ||
  Object.hasOwn(exports, name) || _$export(exports, name, () => from[name], (value) => { from[name] = value; })), exports);
const _$asNamespace = (from, asNode) => !asNode && from?.__esModule ? from : _$exportAll({ __proto__: from, default: from }, from);
const _$import = async (id) => (_$load(id), await _$modules[id].running, _$asNamespace(_$load(id)));
const _$importLater = async (ids, name) => Object.hasOwn(ids, name) ? _$import(await ids[name]) : import(name);
const _$call = ({ module, ids, _$body }) => {
  const require = (name) => Object.hasOwn(ids, name) ? _$load(ids[name]) : _$require(name);
  return _$body.call(module.exports, module.exports, Object.assign(require, _$require, { main: _$modules[0].module }), module);
};
const _$load = (id) => {
  const record = _$modules[id];
  if (record.started) return record.module.exports;
  record.started = true;
  try { record.running = (record.steps ? record.steps.next() : _$call(record)) ?? null; }
  finally { record.started = record.running !== undefined; }
  return record.module.exports;
};
const _$start = () => {
  for (const record of _$modules) if (record.hasSteps) (record.steps = _$call(record)).next();
  _$load(0);
  return _$modules[0].running;
};`;

/** Takes the loader's names out of an error's text. */
export function withoutLoaderNames(text: string): string {
  const plain = text.replace(/\(0 , _\$in\.([\w$]+)\)/g, "$1").replaceAll("_$in.", "");
  return plain.replaceAll("_$body", "<anonymous>").replace(/_\$it\b/g, "default");
}

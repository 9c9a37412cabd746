// Small changes to the values of an input. Each only proposes: the rebuilder fits values to their bounds.

import type { Random } from "../random.js";
import type { Site } from "../shrink/sites.js";

/** What there is to change, and what is known of the program. */
export interface Material {
  /** The sites of each field, in order. */
  fields: Site[][];
  /** Those of all fields. */
  sites: Site[];
  constants: bigint[];
  /** Values that the program compared, and found unequal, on this input. */
  operands: [bigint, bigint][];
}

type Assignment = [Site, bigint];
type ValueEdit = (material: Material, random: Random) => Assignment[];

/** Beyond every bound, so that it is fitted to the nearest. */
const HUGE = 10n ** 30n;

const slightly = (value: bigint, random: Random): bigint => value + BigInt(random.chance(0.5) ? 0 : random.int(-1, 1));
const anySite = ({ fields }: Material, random: Random): Site => random.pick(random.pick(fields));

function anyStretch({ fields }: Material, random: Random): Site[] {
  const sites = random.pick(fields);
  const from = random.chance(0.4) ? 0 : random.int(0, sites.length - 1);
  return sites.slice(from, random.chance(0.4) ? undefined : random.int(from + 1, sites.length));
}

function newValue(site: Site, material: Material, random: Random): bigint {
  const { constants } = material;
  const kind = random.int(0, site.quantity ? 7 : 3);
  if (kind === 0) return site.value + BigInt(random.pick([-2, -1, -1, 1, 1, 2]));
  if (kind === 1) return slightly(anySite(material, random).value, random);
  if (kind === 2) return BigInt(random.int(0, 3));
  if (kind === 3) return random.chance(0.5) ? HUGE : -HUGE;
  if (kind === 4)
    return random.pick([-site.value, site.value * 2n, site.value / 2n, site.value * 10n, site.value / 10n]);
  if (kind === 5)
    return anySite(material, random).value + anySite(material, random).value * BigInt(random.pick([-1, 1]));
  const constant =
    constants.length > 0 && random.chance(0.7) ? random.pick(constants) : 1n << BigInt(random.int(2, 64));
  return random.chance(0.75)
    ? slightly(constant, random)
    : random.pick([-constant, site.value + constant, 2n * constant]);
}

const reorder =
  (arrange: (values: bigint[], random: Random) => bigint[]): ValueEdit =>
  (material, random) => {
    const sites = anyStretch(material, random);
    const values = arrange(
      sites.map(({ value }) => value),
      random,
    );
    return sites.map((site, at) => [site, values[at]!]);
  };

const setOne: ValueEdit = (material, random) => {
  const site = anySite(material, random);
  return [[site, newValue(site, material, random)]];
};

/** Values that were equal stay so, which keeps a YES a YES. */
const setAllEqual: ValueEdit = (material, random) => {
  const site = anySite(material, random);
  const value = newValue(site, material, random);
  const alike = material.sites.filter((other) => other.value === site.value && other.quantity === site.quantity);
  return alike.map((other) => [other, value]);
};

/** Closes the gap of a comparison: a value that took part is replaced, or any other is moved by the difference. */
const closeGap: ValueEdit = (material, random) => {
  if (material.operands.length === 0) return setOne(material, random);
  const pair = random.pick(material.operands);
  const [had, wanted] = random.chance(0.5) ? pair : [pair[1], pair[0]];
  const same = material.sites.filter(({ value }) => value === had);
  // The value may have been multiplied on its way to the comparison.
  const factor = BigInt(random.pick([1, 1, 1, 2, random.int(3, 10)]));
  const site = same.length > 0 && random.chance(0.7) ? random.pick(same) : anySite(material, random);
  return [[site, slightly(site.value + (wanted - had) / factor, random)]];
};

const keepSum: ValueEdit = (material, random) => {
  const sites = random.pick(material.fields);
  const [from, to, amount] = [random.pick(sites), random.pick(sites), BigInt(random.int(1, 3))];
  return [
    [from, from.value - amount],
    [to, to.value + amount],
  ];
};

const swap: ValueEdit = (material, random) => {
  const sites = random.pick(material.fields);
  const [first, second] = [random.pick(sites), random.pick(sites)];
  return [
    [first, second.value],
    [second, first.value],
  ];
};

/** Shifts or scales every quantity, which keeps their order and takes the input to where precision ends. */
const moveAll: ValueEdit = (material, random) => {
  const sites = random.chance(0.5) ? material.sites.filter(({ quantity }) => quantity) : random.pick(material.fields);
  if (sites.length === 0) return [];
  const site = random.pick(sites);
  if (random.chance(0.5)) {
    const shift = newValue(site, material, random) - site.value;
    return sites.map((other) => [other, other.value + shift]);
  }
  const factor = random.chance(0.5) ? 10n ** BigInt(random.int(1, 9)) : 1n << BigInt(random.int(1, 32));
  return sites.map((other) => [other, other.value * factor]);
};

const copyStretch: ValueEdit = (material, random) => {
  const source = anyStretch(material, random);
  const offset = random.chance(0.5) ? 0 : random.int(0, source.length - 1);
  return anyStretch(material, random).map((site, at) => [site, source[(at + offset) % source.length]!.value]);
};

/** An edit that stands twice is picked twice as often. */
export const VALUE_EDITS: ValueEdit[] = [
  ...[setOne, setOne, setOne, setAllEqual, setAllEqual, closeGap, closeGap, keepSum, swap, moveAll, copyStretch],
  reorder((values) => values.reverse()),
  reorder((values, random) => [...values.splice(random.int(0, values.length - 1)), ...values]),
  reorder((values, random) =>
    random.chance(0.5) ? values.sort((a, b) => Number(a - b)) : values.fill(random.pick(values)),
  ),
];

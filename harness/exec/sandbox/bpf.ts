/** Enough of an assembler for classic BPF, which seccomp filters are written in. */

export type Instruction = [code: number, yes: number, no: number, value: number];

/** Where a test leads: to a label further down, or else to the next step. */
type Target = string | undefined;

/** An instruction whose jumps are not yet worked out, or a label. */
export type BpfStep = { code: number; value: number; yes?: Target; no?: Target } | string;

export const load = (offset: number): BpfStep => ({ code: 0x20, value: offset });
export const mask = (bits: number): BpfStep => ({ code: 0x54, value: bits });
export const give = (action: number): BpfStep => ({ code: 0x06, value: action });
export const ifEqual = (value: number, yes: Target, no?: Target): BpfStep => ({ code: 0x15, value, yes, no });

export const ifAnyOf = (bits: number, yes: Target, no?: Target): BpfStep => ({ code: 0x45, value: bits, yes, no });

const STORE_SPARE: BpfStep = { code: 0x07, value: 0 };
export const LOAD_SPARE: BpfStep = { code: 0x87, value: 0 };
/** Puts 1 << (the value held % 32) in the spare register. */
export const BIT_TO_SPARE: BpfStep[] = [
  mask(31),
  STORE_SPARE,
  { code: 0x00, value: 1 },
  { code: 0x6c, value: 0 },
  STORE_SPARE,
];

export function assemble(steps: BpfStep[]): Instruction[] {
  const labels = new Map<string, number>();
  const instructions: Exclude<BpfStep, string>[] = [];
  for (const step of steps) {
    if (typeof step === "string") labels.set(step, instructions.length);
    else instructions.push(step);
  }
  return instructions.map(({ code, yes, no, value }, at) => {
    const jump = (target: Target): number => {
      const distance = target === undefined ? 0 : (labels.get(target) ?? -1) - at - 1;
      if (distance < 0 || distance > 255) throw new RangeError(`The seccomp filter cannot jump to ${target}.`);
      return distance;
    };
    return [code, jump(yes), jump(no), value];
  });
}

/** As the launcher reads it. */
export function encode(instructions: Instruction[]): string {
  const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, "0");
  return instructions
    .map(([code, yes, no, value]) => hex(code, 2) + hex(yes, 2) + hex(no, 2) + hex(value, 8))
    .join(" ");
}

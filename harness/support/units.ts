import { InputError } from "./errors.js";

const MS_PER_UNIT: Record<string, number> = { ms: 1, s: 1000, sec: 1000, m: 60_000, min: 60_000, h: 3_600_000 };
const MIB_PER_UNIT: Record<string, number> = { k: 1 / 1024, m: 1, g: 1024 };

/** "1s", "500ms" or "2m", in milliseconds. A bare number is seconds, unless it is large enough to be either. */
export function parseDuration(value: string | number, what: string): number {
  const match = /^(\d+\.?\d*|\.\d+)\s*(ms|s|sec|m|min|h)?$/i.exec(String(value).trim());
  const amount = Number(match?.[1]);
  if (match && !match[2] && amount >= 100) {
    throw new InputError(`${what} is ${value}, which could be seconds or milliseconds. Write ${value}ms or ${value}s.`);
  }
  const ms = Math.round(amount * MS_PER_UNIT[match?.[2]?.toLowerCase() ?? "s"]!);
  if (!(ms >= 1 && ms <= 86_400_000)) {
    throw new InputError(`${what} is "${value}". Give a time from 1ms to 24h, such as 2s or 500ms.`);
  }
  return ms;
}

/** "256", "256MB" or "1GiB", in MiB. Judges write MB and mean MiB. */
export function parseMebibytes(value: string | number, what: string): number {
  const match = /^(\d+\.?\d*|\.\d+)\s*(?:([kmg])(?:i?b)?)?$/i.exec(String(value).trim());
  const mebibytes = Number(match?.[1]) * MIB_PER_UNIT[match?.[2]?.toLowerCase() ?? "m"]!;
  if (!(mebibytes > 0 && mebibytes <= 1024 * 1024)) {
    throw new InputError(`${what} is "${value}". Give a size in MiB, above 0 and up to 1048576, such as 256.`);
  }
  return mebibytes;
}

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 120_000) return `${Number((ms / 1000).toFixed(ms < 10_000 ? 2 : 1))} s`;
  return ms < 7_200_000 ? `${Math.round(ms / 60_000)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  const [amount, unit] = bytes < 1024 * 1024 ? [bytes / 1024, "KiB"] : [bytes / 1024 / 1024, "MiB"];
  return `${Number(amount.toFixed(amount < 10 ? 1 : 0))} ${unit}`;
}

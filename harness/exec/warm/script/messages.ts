// A batch has thousands of short runs. As an object each, they would take longer to send than to run, so their texts
// go as one string, their usual numbers as lists, and only what is unusual as objects.

import type { Encoding } from "../../channel.js";
import type { ProbedInput, ProbeRequest, WarmReply, WarmRequest, WarmResult } from "../protocol.js";

type Unusual<T> = [at: number, rest: Partial<T>][];
const NOT_PROBED = -1;

interface RequestHead extends Omit<WarmRequest, "inputs"> {
  lengths: number[];
  args: (string[] | null)[];
  /** Of the runs that are probed for features, which all belong to this search. */
  search: number | undefined;
  rounds: number[];
  probes: [at: number, probe: ProbeRequest][];
}

interface ReplyHead extends Omit<WarmReply, "results"> {
  lengths: number[];
  micros: number[];
  unusual: Unusual<WarmResult>;
}

/** JSON has no line feed of its own, so the first one ends the head. */
const pack = (head: RequestHead | ReplyHead, texts: string[]): Buffer =>
  Buffer.from(`${JSON.stringify(head)}\n${texts.join("")}`);

function unpack<Head extends { lengths: number[] }>(bytes: Buffer): [Head, string[]] {
  const headEnd = bytes.indexOf("\n");
  const [head, joined] = [JSON.parse(bytes.toString("utf8", 0, headEnd)) as Head, bytes.toString("utf8", headEnd + 1)];
  let end = 0;
  const texts = head.lengths.map((length) => {
    end += length;
    return joined.slice(end - length, end);
  });
  return [head, texts];
}

function encodeRequest({ inputs, ...rest }: WarmRequest): Buffer {
  const head: RequestHead = { ...rest, lengths: [], args: [], search: undefined, rounds: [], probes: [] };
  const texts = inputs.map(({ input, args, probe }, at) => {
    const isUsual = probe && "round" in probe && probe.search === (head.search ?? probe.search);
    if (isUsual) head.search = probe.search;
    else if (probe) head.probes.push([at, probe]);
    if (args) head.args[at] = args;
    head.rounds.push(isUsual ? probe.round : NOT_PROBED);
    head.lengths.push(input.length);
    return input;
  });
  return pack(head, texts);
}

function decodeRequest(bytes: Buffer): WarmRequest {
  const [{ lengths: _, args, search, rounds, probes, ...rest }, texts] = unpack<RequestHead>(bytes);
  const inputs = texts.map((input, at): ProbedInput => {
    const round = rounds[at]!;
    return { input, args: args[at] ?? undefined, probe: round === NOT_PROBED ? undefined : { search: search!, round } };
  });
  for (const [at, probe] of probes) inputs[at]!.probe = probe;
  return { ...rest, inputs };
}

function encodeReply({ results, ...rest }: WarmReply): Buffer {
  const head: ReplyHead = { ...rest, lengths: [], micros: [], unusual: [] };
  const texts = results.map((result, at) => {
    const { output, micros, status, thrown, fault, writes, nearMemoryLimit, trace } = result;
    if (status || thrown || fault || writes || nearMemoryLimit || trace)
      head.unusual.push([at, { ...result, output: undefined }]);
    head.lengths.push(output.length);
    head.micros.push(micros);
    return output;
  });
  return pack(head, texts);
}

function decodeReply(bytes: Buffer): WarmReply {
  const [{ lengths: _, micros, unusual, ...rest }, texts] = unpack<ReplyHead>(bytes);
  const results = texts.map((output, at): WarmResult => ({ output, status: 0, micros: micros[at]! }));
  for (const [at, more] of unusual) Object.assign(results[at]!, more);
  return { ...rest, results };
}

export const FOR_HARNESS: Encoding = { encode: encodeRequest, decode: decodeReply };
export const FOR_ENGINE: Encoding = { encode: encodeReply, decode: decodeRequest };

import { toJsonSchema } from "@valibot/to-json-schema";
import { problemSchema, workspaceSchema } from "../problem/schema.js";

/** The JSON Schemas that editors use, by file name. They come from the schemas that the harness checks with. */
export function jsonSchemas(): Record<string, object> {
  const workspace = toJsonSchema(workspaceSchema, { ignoreActions: ["check"] });
  return { "problem.schema.json": toJsonSchema(problemSchema), "tsjudge.schema.json": workspace };
}

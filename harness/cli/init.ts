import { initWorkspace } from "../authoring/scaffold.js";
import { renderCreated } from "../report/files-text.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";

export const handle: Handler<Commands["init"]> = async ({ folder }, { screen }) => {
  const files = initWorkspace(folder);
  const next = [...(folder ? [["cd", folder]] : []), ["tsjudge", "new", "my-problem"]];
  screen.result({ files }, (style) =>
    files.length > 0 ? renderCreated(style, files, next) : ["This is a workspace already."],
  );
  return EXIT.ok;
};

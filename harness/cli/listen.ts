import { type ListenEvent, listen } from "../authoring/listen.js";
import { safeLine, shellCommand } from "../report/terminal.js";
import { displayPath } from "../support/paths.js";
import { plural } from "../support/text.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { optional, parseCount } from "./options.js";

export const handleListen: Handler<Commands["listen"]> = async (args, { screen, signal }) => {
  const onEvent = (event: ListenEvent): void => {
    if (event.type === "listening")
      screen.print(
        `Listening on 127.0.0.1:${event.port}. Click Competitive Companion's button on a problem or a contest.`,
      );
    else if (event.type === "refused") screen.notice(`A post was refused: ${event.reason}`);
    else {
      const { title, folder, added, isNew, solution, note } = event.problem;
      screen.print(
        `${screen.style.paint.green(isNew || added ? "+" : "=")} ${safeLine(title)}: ${isNew || added ? plural(added, "sample") : "unchanged, already"} in ${safeLine(displayPath(folder, process.cwd()))}`,
      );
      screen.print(`  ${note ?? shellCommand(["tsjudge", "run", displayPath(solution, process.cwd()), "--watch"])}`);
    }
  };
  await listen({ port: optional(args.port, "--port", parseCount), template: args.template, signal, onEvent });
  return EXIT.ok;
};

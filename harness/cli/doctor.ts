import { diagnose } from "../commands/diagnose.js";
import { renderDiagnosis } from "../report/doctor-text.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions } from "./options.js";

export const handleDoctor: Handler<Commands["doctor"]> = async (args, context) => {
  context.screen.status("Trying each toolchain…");
  const diagnosis = await diagnose(commonOptions(args, context));
  context.screen.result(diagnosis, (style) => renderDiagnosis(style, diagnosis));
  return EXIT.ok;
};

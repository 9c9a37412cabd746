// The page's own script uses this too, so it imports only types.

import type { Grade } from "../grade/types.js";

export const studentLabel = ({ id, courseId }: Pick<Grade, "id" | "courseId">): string =>
  courseId && !id.includes(courseId) ? `${id} (${courseId})` : id;

export const isUnjudged = ({ problems }: Grade): boolean => problems.every(({ reason }) => reason);

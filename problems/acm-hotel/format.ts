import { format, int } from "tsjudge";

export default format()
  .line({ T: int(1, 10_000) })
  .repeat("questions", "T", (question) =>
    question.line({ H: int(1, 99), W: int(1, 99) }, ({ H, W }) => ({ N: int(1, H * W) })),
  )
  .group("small", { T: [1, 100], H: [1, 20], W: [1, 20] });

throw new Error("unfinished");

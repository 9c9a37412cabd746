// @expect AC
process.stdout.write("6" + "\n".repeat(5e6));
process.exit();

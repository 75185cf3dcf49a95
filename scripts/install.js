import { run, whenChanged } from "./run.js";

whenChanged("node_modules/.errata-installed", ["package-lock.json"], () => {
  console.log("Installing the dependencies…");
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error("Run this through npm, as in `npm start`.");
  // No dependency needs its install script, and that of onnxruntime-node would download GPU libraries.
  run(process.execPath, [npm, "install", "--ignore-scripts", "--include=dev", "--no-save"]);
});

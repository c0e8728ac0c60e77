import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/shell.js";
import { scratch } from "./command.js";

/** The working tree as a repository of one commit, so that what is tested need not be committed. */
export function repository() {
  const folder = scratch();
  const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8" });
  const files = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter((path) => path && existsSync(join(root, path))))
    cpSync(join(root, file), join(folder, file));
  const identity = ["-c", "user.name=Pendula", "-c", "user.email=", "-c", "commit.gpgsign=false"];
  for (const command of ["init -q", "add -A", "commit -q -m Test"]) git(folder, ...identity, ...command.split(" "));
  return folder;
}

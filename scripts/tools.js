// What the build and the tests need beyond npm's packages. install.js says what each field means.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { folderWith, onPath } from "./shell.js";

const SYSTEM_PREFIXES = [process.env.CONDA_PREFIX, "/usr/local", "/opt/homebrew", "/usr"].filter(Boolean);

const existing = (...paths) => paths.find((path) => path && existsSync(path));

const program =
  (...names) =>
  (prefix) =>
    prefix ? existing(...names.map((name) => join(prefix, "bin", name))) : onPath(...names);

/** Finds the include folder that holds a header. */
const header =
  (file, subfolder = "") =>
  (prefix) =>
    folderWith(
      file,
      (prefix ? [prefix] : SYSTEM_PREFIXES).map((folder) => join(folder, "include", subfolder)),
    );

export const emscripten = {
  title: "Emscripten",
  find: program("emcc"),
  conda: { name: "emscripten-3.1.58", packages: ["emscripten=3.1.58", "eigen=5.0.1"] },
  debian: ["emscripten"],
  advice: "Install micromamba (https://mamba.readthedocs.io), and run this again: it gets the rest.",
};

export const eigen = {
  title: "Eigen",
  find: header("Eigen/Core", "eigen3"),
  conda: { name: "eigen-5.0.1", packages: ["eigen=5.0.1"] },
  debian: ["libeigen3-dev"],
  advice: "Install Eigen 3.4 or later under /usr/local.",
};

/** CMake with a program that runs its build files. */
export const cmake = {
  title: "CMake",
  find(prefix) {
    const [path, maker] = [program("cmake")(prefix), program("ninja", "make")(prefix)];
    return path && maker && { path, maker };
  },
  conda: { name: "cmake-4.4.4", packages: ["cmake=4.4.4", "ninja"] },
  debian: ["cmake", "ninja-build"],
  advice: "Install CMake 3.20 or later, and Ninja or Make.",
};

/** Google Test is a compiled library, so it comes with a compiler that it links under. */
export const googleTest = {
  title: "Google Test with a C++ compiler",
  find(prefix) {
    const compiler = (!prefix && process.env.CXX) || program("c++", "g++", "clang++")(prefix);
    const include = header("gtest/gtest.h")(prefix);
    return compiler && include && { compiler, prefix: join(include, "..") };
  },
  conda: { name: "gtest-1.18.0", packages: ["gtest=1.18.0", "cxx-compiler"] },
  debian: ["libgtest-dev", "g++"],
  advice: "Install Google Test under /usr/local, and a compiler of C++20.",
};

export const chromium = {
  title: "Chromium",
  find: (prefix) =>
    existing(
      process.env.PENDULA_CHROMIUM,
      program("chromium", "chromium-browser", "google-chrome")(prefix),
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ),
  debian: ["chromium", "fonts-dejavu-core"],
  advice: "Install Chromium or Chrome, or name its program in PENDULA_CHROMIUM.",
};

export const firefox = {
  title: "Firefox",
  find: (prefix) =>
    existing(
      process.env.PENDULA_FIREFOX,
      program("firefox-esr", "firefox")(prefix),
      "/Applications/Firefox.app/Contents/MacOS/firefox",
    ),
  debian: ["firefox-esr"],
  advice: "Install Firefox, or name its program in PENDULA_FIREFOX.",
};

export const sphinx = {
  title: "Sphinx",
  find: program("sphinx-build"),
  conda: { name: "sphinx-9.1.0", packages: ["sphinx=9.1.0"] },
  debian: ["python3-sphinx"],
  advice: "Install it with `pip install sphinx`.",
};

export const mkdocs = {
  title: "MkDocs",
  find: program("mkdocs"),
  conda: { name: "mkdocs-1.6.1", packages: ["mkdocs=1.6.1"] },
  debian: ["mkdocs"],
  advice: "Install it with `pip install mkdocs`.",
};

/** Each release formats and warns differently, so these are pinned to one. */
export const clangTools = {
  title: "clang-format and clang-tidy 14",
  find(prefix) {
    const [format, tidy] = [program("clang-format-14")(prefix), program("clang-tidy-14")(prefix)];
    return format && tidy && { format, tidy };
  },
  debian: ["clang-format-14", "clang-tidy-14"],
  advice: "Put clang-format-14 and clang-tidy-14 on PATH.",
};

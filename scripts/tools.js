// What the build and the tests need beyond npm's packages. install.js says what each field means.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { folderWith, onPath, succeeds } from "./shell.js";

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

/** QuickJS runs the TypeScript of the Python package, and is linked into its module. */
export const quickjs = {
  title: "QuickJS",
  find(prefix) {
    const include = header("quickjs.h", "quickjs")(prefix);
    const library = include && existing(join(include, "../../lib/quickjs/libquickjs.a"));
    return library && { include, library };
  },
  conda: { name: "quickjs-2025.09.13", packages: ["quickjs=2025.09.13"] },
  advice: "Install micromamba, or QuickJS 2025-04-26 or later under /usr/local, compiled with -fPIC.",
};

/** Finds a Python that has these modules. */
const pythonWith =
  (...modules) =>
  (prefix) => {
    const path = program("python3")(prefix);
    const check = "import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, sys.argv[1:])))";
    return path && succeeds(path, ["-c", check, ...modules], { stdio: "ignore" }) && path;
  };

const WHEEL_TOOLS = ["python=3.12", "pip=26.2.1", "nanobind=2.12.0", "scikit-build-core=1.1.1"];

/** What pip would fetch to build the wheel. All of it is plain Python or source, and so serves any Python. */
export const wheelTools = {
  title: "nanobind and scikit-build-core",
  find: pythonWith("pip", "nanobind", "scikit_build_core"),
  conda: { name: "wheel-tools-1", packages: WHEEL_TOOLS },
  advice: "Install micromamba, or run `pip wheel .`, which fetches them.",
};

/** One environment for all that is tested or checked with Python. Its name changes with its packages. */
const PYTHON_ENVIRONMENT = {
  name: "python-1",
  packages: [
    ...WHEEL_TOOLS,
    ...["numpy=2.5.4", "pillow=12.3.0", "anywidget=0.11.0", "ipywidgets=8.1.9", "sympy=1.14.0", "pandas=3.0.6"],
    ...["scipy=1.18.1", "control=0.10.2", "matplotlib-base=3.11.2", "joblib=1.6.0", "distributed=2026.8.0"],
    ...["jupyterlab=4.6.4", "nbconvert=7.17.2", "mkdocs=1.6.1", "mkdocs-material=9.7.6"],
    ...["sphinx=8.2.3", "myst-parser=5.0.0", "furo=2024.8.6", "pydata-sphinx-theme=0.20.0"],
    ...["pytest=9.1.1", "ruff=0.16.9", "mypy=1.20.0"],
  ],
};

export const python = {
  title: "Python with the packages of the tests",
  find: pythonWith(
    ...["pip", "nanobind", "scikit_build_core", "anywidget", "sympy", "pandas", "control", "joblib", "distributed"],
    ...["jupyterlab", "material", "myst_parser", "pytest", "ruff", "mypy"],
  ),
  conda: PYTHON_ENVIRONMENT,
  advice: "Install micromamba, or with pip what PYTHON_ENVIRONMENT in scripts/tools.js lists.",
};

const MANUAL_PACKAGES = ["mkdocs==1.6.1", "mkdocs-material==9.7.6"];

/** Debian 12's MkDocs is too old for the plugin. `mkdocs.utils.rendering` stands for a version that is not. */
export const manualTools = {
  title: "MkDocs 1.6 with the Material theme",
  find: pythonWith("mkdocs.utils.rendering", "material"),
  conda: { name: "manual-1", packages: ["python=3.12", ...MANUAL_PACKAGES] },
  pip: { name: "manual-1", packages: MANUAL_PACKAGES },
  advice: "The workbench runs without it. For the manual, install micromamba, or Python with its module venv.",
};

/** Finds a site generator whose Python can import these modules. */
const siteGenerator =
  (name, ...modules) =>
  (prefix) => {
    const [path, python] = [name, "python3"].map((one) => program(one)(prefix));
    return path && python && succeeds(python, ["-c", `import ${modules.join(", ")}`], { stdio: "ignore" }) && path;
  };

export const sphinx = {
  title: "Sphinx with the Furo and PyData themes",
  find: siteGenerator("sphinx-build", "furo", "pydata_sphinx_theme"),
  conda: PYTHON_ENVIRONMENT,
  debian: ["python3-sphinx", "furo", "python3-pydata-sphinx-theme"],
  advice: "Install it with `pip install sphinx furo pydata-sphinx-theme`.",
};

export const mkdocs = {
  title: "MkDocs with the Material theme",
  find: siteGenerator("mkdocs", "material"),
  conda: PYTHON_ENVIRONMENT,
  debian: ["mkdocs", "mkdocs-material"],
  advice: "Install it with `pip install mkdocs-material`.",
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

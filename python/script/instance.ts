// Stands in for web/engine/instance.ts: the native core, in the form of the WebAssembly one.
import type { NativeModule, NativeSimulation } from "../../web/engine/native.ts";
import { callHost, callMethod, type Reference } from "./host.ts";

const references = new WeakMap<object, Reference>();

/** An object whose methods are those of a Python object. */
function proxyOf<Native>(reference: Reference): Native {
  const free = () => void references.delete(proxy);
  const method = (name: string) => {
    if (name === "delete") return free;
    return (...values: unknown[]) => callMethod(references.get(proxy)!, name, ...values.map(unwrap));
  };
  const proxy: object = new Proxy({}, { get: (_, name) => method(String(name)) });
  references.set(proxy, reference);
  return proxy as Native;
}

const unwrap = (value: unknown) => references.get(value as object) ?? value;

export const simulationOf = (reference: Reference) => proxyOf<NativeSimulation>(reference);

/** A function of the module that makes an object, or null, or gives a Fault. */
const maker =
  (name: string) =>
  (...values: unknown[]) => {
    const made = callHost<Reference | undefined>(name, ...values.map(unwrap));
    return made === undefined ? null : "fault" in made ? made : proxyOf(made);
  };

export function newInstance(): Promise<NativeModule> {
  const module = {
    parseTree: (text: Uint8Array) => callHost("parseTree", text),
    makeLoader: maker("makeLoader"),
    makeRestarter: maker("makeRestarter"),
    takeSimulation: maker("takeSimulation"),
    makeStudy: maker("makeStudy"),
  };
  return Promise.resolve(module as NativeModule);
}
